#pragma once

#include <string_view>

#include "renderer/image/bitmap.hpp"

namespace offstage::renderer {

// One frame alone, in an area of the canvas. `start` is the rest of the file from its blocks on.
StraightImage decodeGifFrame(std::string_view file, std::string_view start, const PixelRect& area);

}  // namespace offstage::renderer
