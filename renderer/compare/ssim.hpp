#pragma once

#include "renderer/compare/comparison.hpp"

namespace offstage::renderer {

// The block of 64×64 pixels with the lowest mean SSIM (Wang and others, 2004). As in ssim.js, it is
// taken of the luma, in flat windows of 11×11. A window counts for the block that holds its
// middle. Translucent pictures are judged on white and on black.
//
// The pictures have one size. Pixels that `marks` has as the same or ignored count as equal.
Similarity worstBlock(const StraightImage& expected, const StraightImage& actual,
                      const Mask& marks);

}  // namespace offstage::renderer
