#pragma once

#include <hb.h>

#include "renderer/text/fonts/faces/face.hpp"

namespace offstage::renderer {

// Face::shape() for a face whose HarfBuzz font is `font`.
void shapeWithHarfBuzz(const Face& face, hb_font_t* font, const ShapingRun& run,
                       std::vector<ShapedGlyph>& glyphs);

}  // namespace offstage::renderer
