#pragma once

#include <functional>

#include "renderer/image/bitmap.hpp"
#include "renderer/support/digest.hpp"

namespace offstage {

// Pixels from anywhere, fetched only at the size at which they are drawn.
struct SourceImage {
  Digest digest;
  PixelSize size;
  std::function<PremultipliedImage(const Rect& crop, PixelSize size)> resample;
  double density = 1;  // Its pixels to one logical pixel, at its natural size.
  double cutWork = 0;  // What each `resample` costs beyond its pixels.
};

}  // namespace offstage
