#pragma once

#include "renderer/image/ops/resample.hpp"

namespace offstage::renderer {

// What becomes of levels below zero between the two filters.
enum class Negatives { Kept, Dropped };

// Filters premultiplied pixels down, and then across. It checks no bounds.
PremultipliedImage filterBothWays(const uint8_t* pixels, size_t stride, const AxisWeights& across,
                                  const AxisWeights& down, Negatives negatives);

}  // namespace offstage::renderer
