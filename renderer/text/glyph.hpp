#pragma once

#include <functional>

#include "protocol/model/path.hpp"
#include "renderer/image/bitmap.hpp"
#include "renderer/support/digest.hpp"
#include "renderer/text/typesetter.hpp"

namespace offstage::renderer {

// All geometry here is at the glyph's size, around its origin, with y down.

// Equal for glyphs that look the same, whatever their origin and span.
Digest digestOfGlyph(const PlacedGlyph& glyph);

// Unhinted, to be filled by the non-zero rule. Empty for a space or a picture.
protocol::Path glyphOutline(const PlacedGlyph& glyph);

// True for a glyph that has pixels instead of an outline, such as a colour emoji.
bool isPicture(const PlacedGlyph& glyph);

struct GlyphPicture {
  // An emoji keeps its colours. The others are a bitmap font's, which the fill multiplies.
  enum class Kind { Emoji, Bitmap, PixelArt };

  Kind kind = Kind::Emoji;
  Rect bounds;
  PixelSize size;                            // At the font's own resolution.
  std::function<PremultipliedImage()> read;  // Valid for as long as the face.
};

GlyphPicture glyphPicture(const PlacedGlyph& glyph);

}  // namespace offstage::renderer
