#pragma once

#include <array>

#include "renderer/image/bitmap.hpp"

namespace offstage::renderer {

// What is packed of one frame at one scale.
struct Cutout {
  PixelRect kept() const { return PixelRect::fromSize(left, top, pixels.width, pixels.height); }

  PixelSize source;  // Before trimming.
  int left = 0;
  int top = 0;
  StraightImage pixels;   // Alpha 0 is 0,0,0,0, so that frames which look equal are.
  StraightImage normals;  // With the alpha of `pixels`. Empty if the frame is flat.
};

// A blank image is trimmed to its top left pixel.
Cutout cutOut(const StraightImage& image, bool trim);

// The normal that faces the viewer.
constexpr std::array<uint8_t, 3> kFlatNormal{128, 128, 255};

// `normals` is the cutout's picture, untrimmed, rendered with `"view": "normals"`.
void addNormals(Cutout& cutout, const StraightImage& normals);

// Rounded, and at least 1x1.
PixelSize scaledSize(Size size, double factor);

}  // namespace offstage::renderer
