#pragma once

#include "renderer/text/color/color_glyph.hpp"
#include "renderer/text/color/colr_values.hpp"

namespace offstage::renderer {

struct ReadColorGlyph {
  ColorGlyph glyph;  // Its bounds are finite.
  double work = 0;   // What reading it took, in WorkMeter units.
};

// Reads a glyph of either version. Throws DamagedTable, or an Error for one that is too large.
ReadColorGlyph readColorGlyph(const ColrSource& source, uint32_t glyph);

}  // namespace offstage::renderer
