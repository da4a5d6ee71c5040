#pragma once

#include "renderer/text/bitmap/bitmap_font.hpp"
#include "renderer/text/fonts/faces/document_font.hpp"
#include "renderer/text/fonts/faces/face.hpp"

namespace offstage::renderer {

// True for an opaque, grey page, whose brightness stands for alpha.
bool isGreyPage(const FontPage& page);

// A BMFont with its pages, for one render. Glyph n is the font's glyph n - 1.
class BitmapFace final : public Face {
 public:
  struct Page {
    FontPage image;
    bool grey = false;
  };

  BitmapFace(std::shared_ptr<const BitmapFont> font, const Digest& file, std::vector<Page> pages);

  const BitmapFont& font() const { return *font_; }

  Digest digest() const override { return digest_; }
  FaceMetrics metrics() const override;
  DecorationMetrics decorationMetrics() const override;
  double defaultSize() const override { return font_->size; }
  Color defaultFill() const override { return kWhite; }
  bool isColor() const override { return false; }
  bool has(char32_t character) const override { return indexOf(character) != kMissingGlyph; }
  void shape(const ShapingRun& run, std::vector<ShapedGlyph>& glyphs) const override;
  GlyphInk ink(uint32_t glyph) const override;
  bool isPicture(uint32_t /*glyph*/) const override { return true; }
  protocol::Path outline(uint32_t /*glyph*/) const override { return {}; }
  GlyphPicture picture(uint32_t glyph, const Color& foreground) const override;

 private:
  uint32_t indexOf(char32_t character) const;
  const BitmapFont::Glyph& glyphAt(uint32_t index) const;
  char32_t takeComposed(std::u16string_view& text) const;
  double kerning(uint32_t left, uint32_t right) const;

  std::shared_ptr<const BitmapFont> font_;
  std::vector<Page> pages_;
  Digest digest_;
  BitmapFont::Glyph missing_;
};

}  // namespace offstage::renderer
