#pragma once

#include <bitset>
#include <unordered_map>

#include "renderer/text/color/colr_reader.hpp"
#include "renderer/text/fonts/faces/face.hpp"
#include "renderer/text/fonts/faces/font.hpp"
#include "renderer/text/fonts/faces/open_type_shaping.hpp"

namespace offstage::renderer {

// How a font is turned into a face.
struct FaceVariation {
  int weight = 400;       // For a weight axis.
  bool italic = false;    // For an italic or slant axis.
  bool embolden = false;  // These two imitate what the family lacks.
  bool skew = false;
  std::vector<hb_variation_t> axes;  // These win over `weight` and `italic`.
};

Digest digestOfFace(const Font& font, const FaceVariation& variation);

class OpenTypeFace final : public Face {
 public:
  static constexpr double kDefaultSize = 16;

  OpenTypeFace(FontPtr font, const FaceVariation& variation);

  Digest digest() const override { return digest_; }
  std::optional<InstalledFontFile> installedFile() const override;
  FaceMetrics metrics() const override { return metrics_; }
  DecorationMetrics decorationMetrics() const override;
  double defaultSize() const override { return kDefaultSize; }
  bool isColor() const override { return font_->hasColorBitmaps || !font_->colr.bytes().empty(); }
  bool has(char32_t character) const override;
  std::string_view ownName() const override { return font_->family; }
  bool buildsLetters() const override { return font_->asset != nullptr; }
  bool mayLackInk() const override;
  bool shapesWordsApart() const override;
  void shape(const ShapingRun& run, std::vector<ShapedGlyph>& glyphs) const override;
  GlyphInk ink(uint32_t glyph) const override { return measured(glyph).ink; }
  bool isPicture(uint32_t glyph) const override;
  protocol::Path outline(uint32_t glyph) const override;

  // The most that it can grow to, without its font.
  size_t byteSize() const;

 private:
  struct Measure {
    GlyphInk ink;
    ColorGlyphWork paintingWork;  // At the size of its picture.
  };

  GlyphPicture pictureIn(uint32_t glyph, const Color& foreground) const override;
  // The result lasts until any face of the font loads another. Null if the glyph cannot be read.
  FT_GlyphSlot load(uint32_t glyph, FT_Int32 flags) const;
  GlyphPicture bitmapPicture(uint32_t glyph) const;
  ReadColorGlyph colorGlyph(uint32_t glyph, const Color& foreground) const;
  Measure measure(uint32_t glyph) const;
  const Measure& measured(uint32_t glyph) const;

  FontPtr font_;
  FaceVariation variation_;
  Digest digest_;
  Handle<hb_font_t, hb_font_destroy> shaper_;
  double unitsPerEm_;
  FaceMetrics metrics_;
  mutable std::optional<InstalledFontFile> installedFile_;
  mutable ShapingBuffer buffer_;
  mutable std::bitset<0x500> foundCharacters_;  // Those that has() has found, up to Cyrillic.
  mutable std::optional<bool> shapesWordsApart_;
  mutable std::vector<FT_Fixed> coordinates_;  // FreeType takes them without const.
  mutable std::unordered_map<uint32_t, Measure> measures_;
};

}  // namespace offstage::renderer
