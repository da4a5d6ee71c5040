#pragma once

#include "renderer/path/rasterizer.hpp"

namespace offstage::renderer {

// Whether the figure is a stroke that rasterizeThinStroke() makes several times faster than a
// general scan converter, as the lines of charts and icons are.
bool isThinStroke(const Figure& figure);

// Takes 256 samples in each pixel that the pen touches, so overlaps are covered exactly once.
Mask rasterizeThinStroke(const Figure& figure, const PixelRect& window);

}  // namespace offstage::renderer
