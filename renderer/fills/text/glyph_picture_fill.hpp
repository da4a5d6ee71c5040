#pragma once

#include "renderer/record/paint_context.hpp"
#include "renderer/text/fonts/faces/glyph.hpp"

// Glyphs that have colours or pixels of their own.
namespace offstage::renderer {

struct PictureOfGlyph {
  const PlacedGlyph& glyph;
  GlyphPicture picture;
  Digest digest;
};

// Resamples the picture. `toLocal` maps the layout's space.
void fillGlyphPicture(PaintContext& context, const PictureOfGlyph& shown, const Affine& toLocal,
                      const Material& material, const View& view);

// Draws a glyph of the kind Painted at the device's resolution. `toDevice` has the glyph's origin
// as its translation. Its work is charged `surcharge` times.
void fillPaintedGlyph(PaintContext& context, const PictureOfGlyph& shown, Affine toDevice,
                      const Material& material, const Clip& clip, double surcharge);

}  // namespace offstage::renderer
