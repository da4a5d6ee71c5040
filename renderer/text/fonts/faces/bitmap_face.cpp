#include "renderer/text/fonts/faces/bitmap_face.hpp"

#include <unicode/uchar.h>
#include <unicode/unorm2.h>

#include <algorithm>
#include <cmath>

#include "renderer/text/fonts/faces/clusters.hpp"

namespace offstage::renderer {

bool isGreyPage(const FontPage& page) {
  constexpr int kRowsAtOnce = 64;
  for (int y = 0; y < page.size.height; y += kRowsAtOnce) {
    const std::vector<uint8_t> rows =
        page.cut({0, y, page.size.width, std::min(y + kRowsAtOnce, page.size.height)}).bytes;
    for (size_t i = 0; i < rows.size(); i += 4) {
      if (rows[i] != rows[i + 1] || rows[i] != rows[i + 2] || rows[i + 3] != 255) return false;
    }
  }
  return true;
}

BitmapFace::BitmapFace(std::shared_ptr<const BitmapFont> font, const Digest& file,
                       std::vector<Page> pages)
    : font_(std::move(font)), pages_(std::move(pages)), digest_(file) {
  for (const Page& page : pages_) digest_ = digestOf(digest_, page.image.digest);
  if (has(BitmapFont::kAnyCharacter)) missing_ = glyphAt(indexOf(BitmapFont::kAnyCharacter));
}

FaceMetrics BitmapFace::metrics() const {
  return {font_->base / font_->size, (font_->lineHeight - font_->base) / font_->size};
}

// The file has none. These lie on its own pixels, so that they match the glyphs of pixel art.
DecorationMetrics BitmapFace::decorationMetrics() const {
  constexpr double kStrikeShareOfAscent = 0.4;
  const DecorationMetrics usual;
  const double size = font_->size;
  const double thickness = std::max(1.0, std::round(usual.underlineThickness * size)) / size;
  return {std::ceil(usual.underlineOffset * size) / size, thickness,
          -std::ceil(kStrikeShareOfAscent * font_->base) / size, thickness};
}

uint32_t BitmapFace::indexOf(char32_t character) const {
  const auto& glyphs = font_->glyphs;
  const auto found = std::ranges::lower_bound(glyphs, character, {}, &BitmapFont::Glyph::character);
  if (found == glyphs.end() || found->character != character) return kMissingGlyph;
  return found - glyphs.begin() + 1;
}

const BitmapFont::Glyph& BitmapFace::glyphAt(uint32_t index) const {
  return index == kMissingGlyph ? missing_ : font_->glyphs[index - 1];
}

double BitmapFace::kerning(uint32_t left, uint32_t right) const {
  const std::pair pair{glyphAt(left).character, glyphAt(right).character};
  const auto found =
      std::ranges::lower_bound(font_->kernings, pair, {}, &BitmapFont::Kerning::pair);
  return found != font_->kernings.end() && found->pair == pair ? found->amount : 0;
}

// Takes a letter together with the accents that the font can show only as part of it.
char32_t BitmapFace::takeComposed(std::u16string_view& text) const {
  UErrorCode status = U_ZERO_ERROR;
  const UNormalizer2* composer = unorm2_getNFCInstance(&status);
  char32_t character = takeCodePoint(text);
  while (!text.empty()) {
    std::u16string_view rest = text;
    const char32_t accent = takeCodePoint(rest);
    const UChar32 composed = unorm2_composePair(composer, character, accent);
    if (composed < 0 || (!has(composed) && has(accent))) break;
    character = composed;
    text = rest;
  }
  return character;
}

void BitmapFace::shape(const ShapingRun& run, std::vector<ShapedGlyph>& glyphs) const {
  const size_t first = glyphs.size();
  for (auto text = run.text.substr(run.begin, run.end - run.begin); !text.empty();) {
    const uint32_t source = run.end - text.size();
    const char32_t character = takeComposed(text);
    if (u_hasBinaryProperty(character, UCHAR_DEFAULT_IGNORABLE_CODE_POINT) != 0) continue;
    uint32_t index = indexOf(character);
    if (index == kMissingGlyph && u_charType(character) == U_SPACE_SEPARATOR) index = indexOf(U' ');
    glyphs.push_back({index, source, glyphAt(index).advance / font_->size});
  }
  if (run.rightToLeft) std::reverse(glyphs.begin() + first, glyphs.end());
  for (size_t i = first + 1; i < glyphs.size(); ++i) {
    glyphs[i - 1].advance += kerning(glyphs[i - 1].index, glyphs[i].index) / font_->size;
  }
}

GlyphInk BitmapFace::ink(uint32_t glyph) const {
  const BitmapFont::Glyph& entry = glyphAt(glyph);
  return {atFontSize(Rect::fromSize(entry.offset.x, entry.offset.y - font_->base,
                                    entry.source.width(), entry.source.height()),
                     1 / font_->size)};
}

GlyphPicture BitmapFace::picture(uint32_t glyph, const Color& /*foreground*/) const {
  const BitmapFont::Glyph& entry = glyphAt(glyph);
  if (entry.source.empty()) return {};
  const auto read = [this, &entry] {
    const Page& page = pages_[entry.page];
    PremultipliedImage image = page.image.cut(entry.source);
    for (size_t i = 0; page.grey && i < image.bytes.size(); i += 4) {
      image.bytes[i + 3] = image.bytes[i];
    }
    return image;
  };
  return {font_->smooth ? GlyphPicture::Kind::Bitmap : GlyphPicture::Kind::PixelArt,
          ink(glyph).bounds, sizeOf(entry.source), read};
}

}  // namespace offstage::renderer
