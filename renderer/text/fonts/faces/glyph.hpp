#pragma once

#include <functional>

#include "protocol/model/path.hpp"
#include "renderer/image/bitmap.hpp"
#include "renderer/support/digest.hpp"
#include "renderer/text/color/color_glyph.hpp"

namespace offstage::renderer {

// One font at one weight and slant.
class Face;

struct PlacedGlyph {
  const Face* face = nullptr;  // Kept alive by the layout.
  uint32_t index = 0;
  uint32_t span = 0;
  Vec2 origin;  // On the baseline, from the top left of the box, y down.
  double size = 0;
  uint32_t points = 0;  // In its outline.
};

// All geometry here is at the glyph's size, around its origin, with y down.

// Equal for glyphs that look the same, whatever their origin and span.
Digest digestOfGlyph(const PlacedGlyph& glyph);

// Unhinted, to be filled by the non-zero rule. Empty for a space or a picture.
protocol::Path glyphOutline(const PlacedGlyph& glyph);

// True for a glyph that has pixels instead of an outline, such as a colour emoji.
bool isPicture(const PlacedGlyph& glyph);

struct GlyphPicture {
  // The first two are a bitmap font's, which the fill multiplies. The others keep their colours:
  // an emoji's bitmap, and glyphs of the COLR table's versions 0 and 1.
  enum class Kind { Bitmap, PixelArt, Emoji, Layered, Painted };

  bool keepsColors() const { return kind >= Kind::Emoji; }

  Kind kind = Kind::Emoji;
  Rect bounds;
  PixelSize size;                            // At the font's own resolution.
  std::function<PremultipliedImage()> read;  // Valid for as long as the face.

  // Only for the COLR table. `paints` is the glyph that `read` draws, in ems.
  std::function<ColorGlyph()> paints;
  ColorGlyphWork work;  // Of `read`.
};

GlyphPicture glyphPicture(const PlacedGlyph& glyph, const Color& foreground = kBlack);

}  // namespace offstage::renderer
