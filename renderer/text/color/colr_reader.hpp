#pragma once

#include <functional>
#include <span>

#include "renderer/text/color/color_glyph.hpp"
#include "renderer/text/color/colr_table.hpp"

namespace offstage::renderer {

// All that reading a colour glyph needs of its font.
struct ColrSource {
  ColrTable table;
  std::span<const int> coordinates;  // Of a variable font, in units of 1/16384.
  double unitsPerEm = 1000;
  std::function<protocol::Path(uint32_t glyph)> outline;  // In ems, with y down.
  Color foreground = kBlack;
  Affine slant;  // Acts on ems.
};

struct ReadColorGlyph {
  ColorGlyph glyph;  // Its bounds are finite.
  double work = 0;   // What reading it took, in WorkMeter units.
};

// Reads a glyph of either version. Throws DamagedTable, or an Error for one that is too large.
ReadColorGlyph readColorGlyph(const ColrSource& source, uint32_t glyph);

}  // namespace offstage::renderer
