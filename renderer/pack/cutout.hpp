#pragma once

#include "renderer/image/bitmap.hpp"

namespace offstage::renderer {

// What is packed of one frame at one scale.
struct Cutout {
  PixelRect kept() const { return PixelRect::fromSize(left, top, pixels.width, pixels.height); }

  PixelSize source;  // Before trimming.
  int left = 0;
  int top = 0;
  StraightImage pixels;  // Alpha 0 is 0,0,0,0, so that frames which look equal are.
};

// A blank image is trimmed to its top left pixel.
Cutout cutOut(const StraightImage& image, bool trim);

// Rounded, and at least 1x1.
PixelSize scaledSize(Size size, double factor);

}  // namespace offstage::renderer
