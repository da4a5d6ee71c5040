#include "tests/renderer/text/box_font.hpp"

#include <brotli/encode.h>

#include "tests/renderer/text/font_bytes.hpp"

namespace offstage {
namespace {

using Tables = std::map<std::string, std::string>;

std::string zeros(size_t count) {
  std::string bytes(count, '\0');
  return bytes;
}
std::string padded(const std::string& bytes) { return bytes + zeros((4 - bytes.size() % 4) % 4); }

std::string boxGlyph(int width) {
  return padded(shorts(1, 0, 0, width, 700, 3, 0) + "\1\1\1\1" + shorts(0, 0, width, 0) +
                shorts(0, 700, 0, -700));
}

std::string characterMap(const BoxFont& font) {
  std::map<char32_t, int> glyphs{{' ', 1}};
  for (const char32_t letter : font.letters) glyphs[letter] = 2;
  for (const char32_t blank : font.blanks) glyphs[blank] = 4;
  std::string groups;
  for (const auto& [character, glyph] : glyphs) groups += longs(character, character, glyph);
  return shorts(0, 1, 3, 10) + longs(12) + shorts(12, 0) +
         longs(16 + groups.size(), 0, glyphs.size()) + groups;
}

std::string nameTable(const std::string& family) {
  std::string name;
  for (const char c : family) name += shorts(c);
  return shorts(0, 1, 18, 3, 1, 0x409, 1, name.size(), 0) + name;
}

void addWeightAxis(Tables& tables) {
  tables["fvar"] = shorts(1, 0, 16, 2, 1, 20, 0, 8) + "wght" +
                   longs(400 << 16, 400 << 16, 900 << 16) + shorts(0, 1);
  // Four corners and four phantom points, of which the second is the advance.
  const std::string deltas = zeros(1) + '\x47' + shorts(0, 0, 500, 500, 0, 500, 0, 0) + '\x87';
  const std::string letter = padded(shorts(1, 10, deltas.size(), 0xA000, 0x4000) + deltas);
  tables["gvar"] = shorts(1, 0, 1, 0) + longs(32) + shorts(5, 0) + longs(32) +
                   shorts(0, 0, 0, letter.size() / 2, letter.size() / 2, letter.size() / 2) +
                   letter;
}

// The glyphs are: missing, space, letter, the letter's colour layer, and blank.
Tables tablesOf(const BoxFont& font) {
  const std::string box = boxGlyph(font.advance);
  const size_t step = box.size() / 2;
  Tables tables{
      {"OS/2",
       shorts(0, 500, font.weight, 5) + zeros(54) + shorts(font.italic ? 1 : 0) + zeros(14)},
      {"cmap", characterMap(font)},
      {"glyf", box + box + box},
      {"head", longs(0x10000, 0, 0, 0x5F0F3CF5) + shorts(0, 1000) + zeros(16) +
                   shorts(0, 0, font.advance, 700, font.italic ? 2 : 0, 8, 2, 0, 0)},
      {"hhea", shorts(1, 0, 800, -200, font.lineGap, font.advance) + zeros(22) + shorts(4)},
      {"hmtx", shorts(font.advance, 0, 500, 0, font.advance, 0, font.advance, 0, 0)},
      {"loca", shorts(0, step, step, 2 * step, 3 * step, 3 * step)},
      {"maxp", shorts(1, 0, 5, 4, 1) + zeros(22)},
      {"name", nameTable(font.family)}};
  if (font.variable) addWeightAxis(tables);
  if (font.red) {
    tables["COLR"] = shorts(0, 1) + longs(14, 20) + shorts(1, 2, 0, 1, 3, 0);
    tables["CPAL"] = shorts(0, 1, 1, 1) + longs(14) + shorts(0) + longs(0x0000FFFF);
  }
  tables.insert(font.moreTables.begin(), font.moreTables.end());
  return tables;
}

std::string sfntAt(size_t start, const Tables& tables) {
  std::string directory = shorts(1, 0, tables.size(), 128, 3, 16 * tables.size() - 128);
  std::string data;
  for (const auto& [tag, table] : tables) {
    directory += tag + longs(0, start + 12 + 16 * tables.size() + data.size(), table.size());
    data += padded(table);
  }
  return directory + data;
}

}  // namespace

std::string BoxFont::ttf() const { return sfntAt(0, tablesOf(*this)); }

std::string BoxFont::woff() const {
  const Tables tables = tablesOf(*this);
  const size_t start = 44 + 20 * tables.size();
  std::string directory;
  std::string data;
  for (const auto& [tag, table] : tables) {
    directory += tag + longs(start + data.size(), table.size(), table.size(), 0);
    data += padded(table);
  }
  return "wOFF" + longs(0x10000, start + data.size()) + shorts(tables.size(), 0) +
         longs(ttf().size()) + zeros(24) + directory + data;
}

std::string BoxFont::woff2() const {
  const Tables tables = tablesOf(*this);
  std::string directory;
  std::string data;
  for (const auto& [tag, table] : tables) {
    // The flags say that a tag follows and that the table is not transformed.
    directory += (tag == "glyf" || tag == "loca" ? '\xFF' : '\x3F') + tag;
    if (table.size() >= 128) directory += static_cast<char>(0x80 | table.size() >> 7);
    directory += static_cast<char>(table.size() & 0x7F);
    data += table;
  }
  size_t size = BrotliEncoderMaxCompressedSize(data.size());
  std::string packed = zeros(size);
  BrotliEncoderCompress(5, BROTLI_DEFAULT_WINDOW, BROTLI_MODE_FONT, data.size(),
                        reinterpret_cast<const uint8_t*>(data.data()), &size,
                        reinterpret_cast<uint8_t*>(packed.data()));
  const std::string body = padded(directory + packed.substr(0, size));
  return "wOF2" + longs(0x10000, 48 + body.size()) + shorts(tables.size(), 0) +
         longs(ttf().size(), size) + zeros(24) + body;
}

std::string collectionOf(const std::vector<BoxFont>& fonts) {
  std::string header = "ttcf" + longs(0x10000, fonts.size());
  std::string data;
  for (const BoxFont& font : fonts) {
    const size_t start = 12 + 4 * fonts.size() + data.size();
    header += longs(start);
    data += sfntAt(start, tablesOf(font));
  }
  return header + data;
}

}  // namespace offstage
