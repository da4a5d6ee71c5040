#pragma once

#include <bitset>

#include "renderer/text/fonts/faces/face.hpp"
#include "renderer/text/fonts/faces/open_type_glyphs.hpp"
#include "renderer/text/fonts/faces/open_type_shaping.hpp"

namespace offstage::renderer {

// A face of a TrueType or OpenType font. HarfBuzz gives its metrics and shapes its text.
class OpenTypeFace final : public Face {
 public:
  static constexpr double kDefaultSize = 16;

  OpenTypeFace(FontPtr font, const FaceVariation& variation);

  Digest digest() const override { return digest_; }
  std::optional<InstalledFontFile> installedFile() const override;
  FaceMetrics metrics() const override { return metrics_; }
  DecorationMetrics decorationMetrics() const override;
  double defaultSize() const override { return kDefaultSize; }
  bool isColor() const override { return font_->isColor(); }
  bool has(char32_t character) const override;
  std::string_view ownName() const override { return font_->family; }
  bool buildsLetters() const override { return font_->asset != nullptr; }
  bool mayLackInk() const override;
  bool shapesWordsApart() const override;
  void shape(const ShapingRun& run, std::vector<ShapedGlyph>& glyphs) const override;
  GlyphInk ink(uint32_t glyph) const override { return glyphs_.ink(glyph); }
  bool isPicture(uint32_t glyph) const override { return glyphs_.isPicture(glyph); }
  protocol::Path outline(uint32_t glyph) const override { return glyphs_.outline(glyph); }
  GlyphPicture picture(uint32_t glyph, const Color& foreground) const override {
    return glyphs_.picture(glyph, foreground);
  }

  // The most that it can grow to, without its font.
  size_t byteSize() const;

 private:
  FontPtr font_;
  Digest digest_;
  Handle<hb_font_t, hb_font_destroy> shaper_;
  OpenTypeGlyphs glyphs_;
  double unitsPerEm_;
  FaceMetrics metrics_;
  mutable std::optional<InstalledFontFile> installedFile_;
  mutable ShapingBuffer buffer_;
  mutable std::bitset<0x500> foundCharacters_;  // Those that has() has found, up to Cyrillic.
  mutable std::optional<bool> shapesWordsApart_;
};

}  // namespace offstage::renderer
