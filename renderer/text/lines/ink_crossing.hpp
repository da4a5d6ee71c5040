#pragma once

#include "renderer/text/fonts/faces/face.hpp"

namespace offstage::renderer {

// The bounds of the glyph's ink between two heights, in ems. Empty if it has none there, and for a
// colour glyph.
Rect inkBetween(const Face& face, uint32_t glyph, double top, double bottom, WorkMeter& work);

}  // namespace offstage::renderer
