#include "renderer/text/fonts/faces/glyph.hpp"

#include "renderer/text/fonts/faces/face.hpp"

namespace offstage::renderer {

Digest digestOfGlyph(const PlacedGlyph& glyph) {
  return digestOf(glyph.face->digest(), glyph.index, glyph.size);
}

protocol::Path glyphOutline(const PlacedGlyph& glyph) {
  if (isPicture(glyph)) return {};
  protocol::Path path = glyph.face->outline(glyph.index);
  for (Vec2& point : path.points) point = point * glyph.size;
  return path;
}

bool isPicture(const PlacedGlyph& glyph) { return glyph.face->isPicture(glyph.index); }

GlyphPicture glyphPicture(const PlacedGlyph& glyph, const Color& foreground) {
  GlyphPicture picture = glyph.face->picture(glyph.index, foreground);
  picture.bounds = atFontSize(picture.bounds, glyph.size);
  return picture;
}

}  // namespace offstage::renderer
