#pragma once

#include <string>
#include <vector>

#include "protocol/base/geometry.hpp"
#include "renderer/assets/asset.hpp"

namespace offstage::renderer {

// What an AngelCode BMFont file says. Lengths are in the pixels of its pages.
struct BitmapFont {
  // The character of the glyph that stands in for all that the font lacks.
  static constexpr char32_t kAnyCharacter = 0xFFFFFFFF;

  struct Glyph {
    char32_t character = 0;
    uint32_t page = 0;
    PixelRect source;
    Vec2 offset;  // From the pen, at the top of the line.
    double advance = 0;
  };

  struct Kerning {
    std::pair<char32_t, char32_t> pair;
    double amount = 0;
  };

  struct Page {
    std::string file;
    PixelRect used;  // The bounds of its glyphs.
  };

  size_t byteSize() const;

  double size = 0;
  double lineHeight = 0;
  double base = 0;
  bool bold = false;
  bool italic = false;
  bool smooth = true;
  std::vector<Page> pages;
  std::vector<Glyph> glyphs;      // Sorted by character.
  std::vector<Kerning> kernings;  // Sorted by pair.
};

bool isBitmapFont(std::string_view bytes);

// Reads the text, XML or binary form. Throws an Error that names the file.
BitmapFont readBitmapFont(const Asset& file);

}  // namespace offstage::renderer
