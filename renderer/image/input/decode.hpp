#pragma once

#include <string_view>

#include "protocol/base/error.hpp"
#include "protocol/base/limits.hpp"
#include "renderer/image/bitmap.hpp"
#include "renderer/image/codecs/decoders.hpp"

namespace offstage::renderer {

// These functions tell the format by content, apply the EXIF orientation and convert to sRGB. They
// throw InvalidAsset, UnsupportedFormat or LimitExceeded.

struct ImageFacts {
  std::string_view format;  // "png", "jpeg", "webp", "gif", "avif", "heic", "tiff" or "bmp".
  PixelSize size;           // Upright.
  int frames = 1;
  bool alpha = false;  // The file allows transparency, even if no pixel uses it.
};

// Of a bitmap file of any size; no pixel is decoded. Throws InvalidAsset or UnsupportedFormat.
ImageFacts readImageFacts(std::string_view file);

// These two read only the header.
ImageHeader readImageHeader(std::string_view file, const Limits& limits);
PixelSize imageSize(std::string_view file, const Limits& limits);

// Whether a little of the picture's data is missing from the end of the file: so little that it is
// better made up, with a warning, than refused. Only a file that was cut costs a pass over its
// data.
bool lacksLastBytes(std::string_view file, const Limits& limits);
// The warning for such a file. It has no pointer.
Warning lastBytesWarning();

// The part's area is in the upright image.
StraightImage decodeImage(std::string_view file, const Limits& limits, const ImagePart& part = {});

// What can be decoded of a file whose data goes wrong partway, found by bisection.
PixelRect decodableArea(std::string_view file, const Limits& limits, int shrink);

}  // namespace offstage::renderer
