#pragma once

#include <vector>

#include "renderer/image/bitmap.hpp"

namespace offstage::renderer {

// How much each part of a picture draws the eye, from 0 up.
struct SaliencyMap {
  PixelSize size;
  std::vector<float> cells;  // By rows.
};

// The size to which a picture of this shape is brought for saliencyOf().
PixelSize saliencyInputSize(Size picture);

// It has a cell for each 2×2 pixels.
SaliencyMap saliencyOf(const PremultipliedImage& picture);

}  // namespace offstage::renderer
