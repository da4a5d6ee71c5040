#include <fmt/core.h>

#include "renderer/text/bitmap/bitmap_font_forms.hpp"

namespace offstage::renderer {
namespace {

enum class FontBlock : uint8_t { Info = 1, Common, Pages, Chars, Kernings };

// Takes little-endian fields from the front.
class BlockReader {
 public:
  explicit BlockReader(std::string_view bytes) : rest_(bytes) {}

  bool atEnd() const { return rest_.empty(); }

  std::string_view bytes(size_t count) {
    if (count > rest_.size()) refuseBitmapFont("is damaged or cut short");
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }

  template <typename Integer>
  Integer take() {
    uint32_t value = 0;
    int shift = 0;
    for (const char byte : bytes(sizeof(Integer))) {
      value |= uint32_t{static_cast<uint8_t>(byte)} << shift;
      shift += 8;
    }
    return static_cast<Integer>(value);
  }

  std::string_view takeName() {
    const std::string_view name = bytes(rest_.find('\0'));
    bytes(1);
    return name;
  }

 private:
  std::string_view rest_;
};

// The format numbers its flags from the most significant bit.
bool hasFlag(uint8_t flags, int bit) { return (flags & (0x80 >> bit)) != 0; }

void readInfoBlock(BlockReader block, BitmapFont& font) {
  font.size = block.take<int16_t>();
  const auto flags = block.take<uint8_t>();
  font.smooth = hasFlag(flags, 0);
  font.italic = hasFlag(flags, 2);
  font.bold = hasFlag(flags, 3);
}

void readCommonBlock(BlockReader block, BitmapFont& font) {
  font.lineHeight = block.take<uint16_t>();
  font.base = block.take<uint16_t>();
  block.bytes(6);  // The size and number of the pages.
  if (hasFlag(block.take<uint8_t>(), 7)) refusePackedChannels();
}

void readPagesBlock(BlockReader block, BitmapFont& font) {
  while (!block.atEnd()) {
    if (font.pages.size() == kMaxBitmapFontPages) {
      refuseBitmapFont(fmt::format("has more than {} pages", kMaxBitmapFontPages),
                       ErrorCode::LimitExceeded);
    }
    font.pages.push_back({std::string(block.takeName())});
  }
}

void readCharsBlock(BlockReader block, BitmapFont& font) {
  while (!block.atEnd()) {
    BitmapFont::Glyph& glyph = font.glyphs.emplace_back();
    glyph.character = block.take<char32_t>();
    glyph.source.left = block.take<uint16_t>();
    glyph.source.top = block.take<uint16_t>();
    glyph.source.right = glyph.source.left + block.take<uint16_t>();
    glyph.source.bottom = glyph.source.top + block.take<uint16_t>();
    glyph.offset.x = block.take<int16_t>();
    glyph.offset.y = block.take<int16_t>();
    glyph.advance = block.take<int16_t>();
    glyph.page = block.take<uint8_t>();
    block.bytes(1);  // The channel.
  }
}

void readKerningsBlock(BlockReader block, BitmapFont& font) {
  while (!block.atEnd()) {
    BitmapFont::Kerning& kerning = font.kernings.emplace_back();
    kerning.pair.first = block.take<char32_t>();
    kerning.pair.second = block.take<char32_t>();
    kerning.amount = block.take<int16_t>();
  }
}

}  // namespace

BitmapFont readBinaryBitmapFont(std::string_view bytes) {
  BlockReader file(bytes);
  file.bytes(3);  // "BMF".
  if (const int version = file.take<uint8_t>(); version != 3) {
    refuseBitmapFont(
        fmt::format("is a binary BMFont of version {}; version 3 can be read", version),
        ErrorCode::UnsupportedFormat);
  }
  BitmapFont font;
  while (!file.atEnd()) {
    const auto type = file.take<FontBlock>();
    const BlockReader block(file.bytes(file.take<uint32_t>()));
    if (type == FontBlock::Info) readInfoBlock(block, font);
    if (type == FontBlock::Common) readCommonBlock(block, font);
    if (type == FontBlock::Pages) readPagesBlock(block, font);
    if (type == FontBlock::Chars) readCharsBlock(block, font);
    if (type == FontBlock::Kernings) readKerningsBlock(block, font);
  }
  return font;
}

}  // namespace offstage::renderer
