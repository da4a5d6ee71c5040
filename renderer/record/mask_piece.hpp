#pragma once

#include "protocol/base/geometry.hpp"

namespace offstage::renderer {

// A rectangle of a shape whose coverage is kept as pixels.
struct MaskPiece {
  PixelRect bounds;
  int x = 0;  // Where its first pixel lies in the mask's bitmap.
  int y = 0;
};

}  // namespace offstage::renderer
