#pragma once

#include "renderer/text/text_block.hpp"

namespace offstage::renderer {

// Aligns the lines in a box of `layout.size`, and fills in the layout's glyphs and ink bounds.
// Glyphs go line by line from left to right; those that draw nothing are left out.
void placeGlyphs(const protocol::Text& text, const ClusteredText& shaped, const Shaper& shaper,
                 const TextBlock& block, TextLayout& layout, WorkMeter& work);

}  // namespace offstage::renderer
