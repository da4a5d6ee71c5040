#pragma once

#include <string_view>

#include "protocol/base/limits.hpp"
#include "renderer/image/bitmap.hpp"
#include "renderer/image/ops/orientation.hpp"

namespace offstage::renderer {

// These tell the format by content, apply the EXIF orientation and convert to sRGB. They throw
// InvalidAsset, UnsupportedFormat or LimitExceeded.

struct ImageHeader {
  // After orientation.
  PixelSize size() const { return uprightSize(storedSize, orientation); }
  // Maps the image onto what decodeImage() returns for `shrink`.
  Affine toShrunk(int shrink) const;

  PixelSize storedSize;
  Orientation orientation;
  int largestShrink = 1;  // The decoder can divide the size by any power of two up to this.
};

// These two read only the header.
ImageHeader readImageHeader(std::string_view file, const Limits& limits);
PixelSize imageSize(std::string_view file, const Limits& limits);

// Each pixel of the result stands for `shrink` pixels each way, and the size is rounded up.
StraightImage decodeImage(std::string_view file, const Limits& limits, int shrink = 1);

}  // namespace offstage::renderer
