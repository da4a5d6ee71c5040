#include "renderer/aseprite/palette_chunks.hpp"

#include <algorithm>

namespace offstage::renderer {
namespace {

// A palette may have more entries than a pixel can name.
void setPaletteColor(PaletteChanges& colors, size_t index, AsepriteColor color) {
  if (index <= UINT8_MAX) colors.emplace_back(index, color);
}

}  // namespace

void readPaletteChunk(AsepriteFields& fields, PaletteChanges& colors) {
  fields.skip(4);
  const size_t first = fields.doubleWord();
  const size_t last = fields.doubleWord();
  fields.skip(8);
  for (size_t index = first; index <= last; ++index) {
    const bool named = (fields.word() & 1) != 0;
    setPaletteColor(colors, index, {fields.byte(), fields.byte(), fields.byte(), fields.byte()});
    if (named) fields.text();
  }
}

void readOldPaletteChunk(AsepriteFields& fields, int brightest, PaletteChanges& colors) {
  const auto level = [&] {
    return static_cast<uint8_t>((std::min<int>(fields.byte(), brightest) * 255 + brightest / 2) /
                                brightest);
  };
  size_t index = 0;
  for (int packets = fields.word(); packets > 0; --packets) {
    index += fields.byte();
    const int count = fields.byte();
    for (int left = count > 0 ? count : 256; left > 0; --left) {
      setPaletteColor(colors, index++, {level(), level(), level(), 255});
    }
  }
}

}  // namespace offstage::renderer
