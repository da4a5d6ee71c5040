#pragma once

#include <span>

#include "renderer/image/bitmap.hpp"

namespace offstage::renderer {

// Both round to nearest and reuse the argument's memory. Alpha 0 becomes 0,0,0,0.
PremultipliedImage premultiply(StraightImage image);
StraightImage unpremultiply(PremultipliedImage image);

// For a file whose colours are already premultiplied. One that passes its alpha is cut down to it.
PremultipliedImage takenAsPremultiplied(StraightImage image);

// `pixels` are RGBA.
bool isOpaque(std::span<const uint8_t> pixels);
inline bool isOpaque(const StraightImage& image) { return isOpaque(std::span(image.bytes)); }

}  // namespace offstage::renderer
