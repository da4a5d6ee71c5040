#pragma once

#include <span>
#include <unordered_map>

#include "renderer/text/color/colr_reader.hpp"
#include "renderer/text/fonts/faces/face.hpp"
#include "renderer/text/fonts/faces/face_variation.hpp"

namespace offstage::renderer {

// The outlines and pictures of an OpenTypeFace, which FreeType and the COLR table give.
class OpenTypeGlyphs {
 public:
  // `normalized` are the variation's coordinates in units of 1/16384. They and the font must last.
  OpenTypeGlyphs(const Font& font, const FaceVariation& variation, std::span<const int> normalized);

  // These are as in Face.
  GlyphInk ink(uint32_t glyph) const { return measured(glyph).ink; }
  bool isPicture(uint32_t glyph) const;
  protocol::Path outline(uint32_t glyph) const;
  GlyphPicture picture(uint32_t glyph, const Color& foreground) const;

  // The most that it can grow to.
  size_t byteSize() const;

 private:
  struct Measure {
    GlyphInk ink;
    ColorGlyphWork paintingWork;  // At the size of its picture.
  };

  // The result lasts until any face of the font loads another. Null if the glyph cannot be read.
  FT_GlyphSlot load(uint32_t glyph, FT_Int32 flags) const;
  GlyphPicture bitmapPicture(uint32_t glyph) const;
  ReadColorGlyph colorGlyph(uint32_t glyph, const Color& foreground) const;
  Measure measure(uint32_t glyph) const;
  const Measure& measured(uint32_t glyph) const;

  const Font& font_;
  bool embolden_;
  bool skew_;
  std::span<const int> normalized_;
  mutable std::vector<FT_Fixed> design_;  // The coordinates for FreeType, which takes no const.
  mutable std::unordered_map<uint32_t, Measure> measures_;
};

}  // namespace offstage::renderer
