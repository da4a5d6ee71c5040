#pragma once

#include "renderer/text/lines/text_block.hpp"
#include "renderer/text/lines/text_layout.hpp"

namespace offstage::renderer {

// Aligns the lines in a box of `layout.size`, and fills in all that the layout draws. Glyphs go
// line by line from left to right; those that draw nothing are left out.
void placeLines(const protocol::Text& text, const LineBreaker& breaker, const TextBlock& block,
                TextLayout& layout, WorkMeter& work);

}  // namespace offstage::renderer
