#pragma once

#include <string>

#include "renderer/image/bitmap.hpp"

// What a page shows while a picture loads. Both are meant for a small copy of the picture.
namespace offstage::renderer {

// The colour that covers the most of it, as "#rrggbb". White if it is all transparent.
std::string dominantColor(const StraightImage& picture);

// Its BlurHash over white, with 4 components across and 3 down.
std::string blurHash(const StraightImage& picture);

}  // namespace offstage::renderer
