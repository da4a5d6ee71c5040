#pragma once

#include "renderer/aseprite/aseprite_file.hpp"

namespace offstage::renderer {

// The product of two levels from 0 to 255, rounded.
constexpr int multiplyLevels(int a, int b) {
  const int product = a * b + 128;
  return (product + (product >> 8)) >> 8;
}

// The formulas are those of CSS, in 8 bits, and rounded as Aseprite rounds them.
AsepriteColor blendOver(AsepriteColor under, AsepriteColor over, LayerBlend blend, int opacity);

}  // namespace offstage::renderer
