#include "renderer/text/bitmap/bitmap_font.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "protocol/base/blame.hpp"
#include "protocol/base/scanner.hpp"
#include "renderer/text/bitmap/bitmap_font_forms.hpp"

namespace offstage::renderer {
namespace {

constexpr size_t kMaxBitmapFontBytes = 16 << 20;

using ReadForm = BitmapFont (*)(std::string_view);

ReadForm readerOf(std::string_view bytes) {
  if (bytes.starts_with("BMF")) return readBinaryBitmapFont;
  Scanner text(bytes);
  text.skipSpaces();
  if (text.take("info") || text.take("common")) return readTextBitmapFont;
  return text.take("<") && bytes.find("<font") != bytes.npos ? readXmlBitmapFont : nullptr;
}

void assignGlyphsToPages(BitmapFont& font) {
  for (const BitmapFont::Glyph& glyph : font.glyphs) {
    if (glyph.source.empty()) continue;
    if (glyph.page >= font.pages.size() || font.pages[glyph.page].file.empty()) {
      refuseBitmapFont(fmt::format("has char {} on page {}, but names no file for that page",
                                   static_cast<int32_t>(glyph.character), glyph.page));
    }
    PixelRect& used = font.pages[glyph.page].used;
    used = used.united(glyph.source);
  }
}

BitmapFont completed(BitmapFont font) {
  if (font.lineHeight < 1) refuseBitmapFont(R"(has no "common" with a lineHeight of 1 or more)");
  if (font.glyphs.empty()) refuseBitmapFont("has no chars");
  // The sign only tells how the tool measured the size. Some tools write no size.
  font.size = std::abs(font.size) > 1 ? std::abs(font.size) : font.lineHeight;
  assignGlyphsToPages(font);
  std::ranges::stable_sort(font.glyphs, {}, &BitmapFont::Glyph::character);
  std::ranges::stable_sort(font.kernings, {}, &BitmapFont::Kerning::pair);
  return font;
}

}  // namespace

size_t BitmapFont::byteSize() const {
  size_t bytes = glyphs.size() * sizeof(Glyph) + kernings.size() * sizeof(Kerning);
  for (const Page& page : pages) bytes += sizeof(Page) + page.file.size();
  return bytes;
}

bool isBitmapFont(std::string_view bytes) {
  return readerOf(withoutByteOrderMark(bytes)) != nullptr;
}

BitmapFont readBitmapFont(const Asset& file) {
  const auto readFont = [&] {
    const std::string_view bytes = withoutByteOrderMark(file.bytes);
    const ReadForm read = readerOf(bytes);
    if (read == nullptr) refuseBitmapFont("is not a BMFont file", ErrorCode::UnsupportedFormat);
    if (bytes.size() > kMaxBitmapFontBytes) {
      refuseBitmapFont(fmt::format("is {} bytes long; the limit for a BMFont is {}", bytes.size(),
                                   kMaxBitmapFontBytes),
                       ErrorCode::LimitExceeded);
    }
    return completed(read(bytes));
  };
  // Each detail is the rest of a sentence about the font.
  return amendErrors(readFont, [&](Error& error) {
    error.detail = fmt::format("the font {} {}", quote(file.name), error.detail);
  });
}

}  // namespace offstage::renderer
