#pragma once

#include "renderer/image/bitmap.hpp"

namespace offstage::renderer {

// Both round to nearest and reuse the argument's memory. Alpha 0 becomes 0,0,0,0.
PremultipliedImage premultiply(StraightImage image);
StraightImage unpremultiply(PremultipliedImage image);

bool isOpaque(const StraightImage& image);

}  // namespace offstage::renderer
