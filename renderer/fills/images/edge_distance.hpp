#pragma once

#include <vector>

#include "renderer/image/bitmap.hpp"

namespace offstage::renderer {

// For each pixel, how far its centre is from where the alpha crosses a half: negative inside. That
// edge is found to a fraction of a pixel, so the distances have no steps.
std::vector<float> distancesFromEdge(const Mask& alpha);

}  // namespace offstage::renderer
