#pragma once

#include <hb.h>

#include "renderer/text/fonts/faces/face.hpp"
#include "renderer/text/fonts/faces/handle.hpp"

namespace offstage::renderer {

// Holds a HarfBuzz buffer from one short run to the next, or else nothing.
using ShapingBuffer = Handle<hb_buffer_t, hb_buffer_destroy>;
constexpr size_t kMostShapingBufferBytes = 8 << 10;

// Face::shape() for a face whose HarfBuzz font is `font`.
void shapeWithHarfBuzz(const Face& face, hb_font_t* font, ShapingBuffer& spare,
                       const ShapingRun& run, std::vector<ShapedGlyph>& glyphs);

}  // namespace offstage::renderer
