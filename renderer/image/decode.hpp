#pragma once

#include <string_view>

#include "protocol/limits.hpp"
#include "renderer/image/bitmap.hpp"

namespace offstage {

// These tell the format by content, apply the EXIF orientation and convert to sRGB. They throw
// InvalidAsset, UnsupportedFormat or LimitExceeded.

// Reads only the header.
PixelSize imageSize(std::string_view file, const Limits& limits);

StraightImage decodeImage(std::string_view file, const Limits& limits);

}  // namespace offstage
