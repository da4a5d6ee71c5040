#include <fmt/core.h>

#include "renderer/support/byte_reader.hpp"
#include "renderer/text/bitmap/bitmap_font_forms.hpp"

namespace offstage::renderer {
namespace {

enum class FontBlock : uint8_t { Info = 1, Common, Pages, Chars, Kernings };

class BlockReader : public ByteReader {
 public:
  explicit BlockReader(std::string_view block)
      : ByteReader(block, [] { refuseBitmapFont("is damaged or cut short"); }) {}

  std::string_view takeName() {
    const std::string_view name = bytes(rest().find('\0'));
    bytes(1);
    return name;
  }
};

// The format numbers its flags from the most significant bit.
bool hasFlag(uint8_t flags, int bit) { return (flags & (0x80 >> bit)) != 0; }

void readInfoBlock(BlockReader block, BitmapFont& font) {
  font.size = block.littleEndian<int16_t>();
  const auto flags = block.byte();
  font.smooth = hasFlag(flags, 0);
  font.italic = hasFlag(flags, 2);
  font.bold = hasFlag(flags, 3);
}

void readCommonBlock(BlockReader block, BitmapFont& font) {
  font.lineHeight = block.littleEndian<uint16_t>();
  font.base = block.littleEndian<uint16_t>();
  block.bytes(6);  // The size and number of the pages.
  if (hasFlag(block.byte(), 7)) refusePackedChannels();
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
    glyph.character = block.littleEndian<char32_t>();
    glyph.source.left = block.littleEndian<uint16_t>();
    glyph.source.top = block.littleEndian<uint16_t>();
    glyph.source.right = glyph.source.left + block.littleEndian<uint16_t>();
    glyph.source.bottom = glyph.source.top + block.littleEndian<uint16_t>();
    glyph.offset.x = block.littleEndian<int16_t>();
    glyph.offset.y = block.littleEndian<int16_t>();
    glyph.advance = block.littleEndian<int16_t>();
    glyph.page = block.byte();
    block.bytes(1);  // The channel.
  }
}

void readKerningsBlock(BlockReader block, BitmapFont& font) {
  while (!block.atEnd()) {
    BitmapFont::Kerning& kerning = font.kernings.emplace_back();
    kerning.pair.first = block.littleEndian<char32_t>();
    kerning.pair.second = block.littleEndian<char32_t>();
    kerning.amount = block.littleEndian<int16_t>();
  }
}

}  // namespace

BitmapFont readBinaryBitmapFont(std::string_view bytes) {
  BlockReader file(bytes);
  file.bytes(3);  // "BMF".
  if (const int version = file.byte(); version != 3) {
    refuseBitmapFont(
        fmt::format("is a binary BMFont of version {}; version 3 can be read", version),
        ErrorCode::UnsupportedFormat);
  }
  BitmapFont font;
  while (!file.atEnd()) {
    const auto type = file.littleEndian<FontBlock>();
    const BlockReader block(file.bytes(file.littleEndian<uint32_t>()));
    if (type == FontBlock::Info) readInfoBlock(block, font);
    if (type == FontBlock::Common) readCommonBlock(block, font);
    if (type == FontBlock::Pages) readPagesBlock(block, font);
    if (type == FontBlock::Chars) readCharsBlock(block, font);
    if (type == FontBlock::Kernings) readKerningsBlock(block, font);
  }
  return font;
}

}  // namespace offstage::renderer
