#pragma once

#include <string>
#include <string_view>

#include "protocol/base/limits.hpp"
#include "renderer/image/bitmap.hpp"
#include "renderer/image/codecs/decoders.hpp"

namespace offstage::renderer {

// Whether a format that is read has this file extension, which is in lower case with its dot.
bool isBitmapExtension(std::string_view extension);
// The formats that are read, for a message: "PNG, JPEG, ...".
std::string bitmapFormatTitles();

// The rest tell the format by content, apply the EXIF orientation and convert to sRGB. They throw
// InvalidAsset, UnsupportedFormat or LimitExceeded.

// These two read only the header.
ImageHeader readImageHeader(std::string_view file, const Limits& limits);
PixelSize imageSize(std::string_view file, const Limits& limits);

// Each pixel of the result stands for `shrink` pixels each way, and the size is rounded up.
StraightImage decodeImage(std::string_view file, const Limits& limits, int shrink = 1);

}  // namespace offstage::renderer
