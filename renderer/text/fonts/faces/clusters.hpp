#pragma once

#include <unicode/uscript.h>
#include <unicode/utf16.h>

#include <string>
#include <string_view>
#include <vector>

#include "renderer/text/fonts/faces/face.hpp"

namespace offstage::renderer {

// What a reader takes for one character. Fonts are chosen and lines are broken by whole clusters.
struct Cluster {
  enum class Kind : uint8_t { Printed, Space, Tab, Newline, Control, Image };

  // Set by segmentation.
  uint32_t begin = 0;
  uint32_t end = 0;
  uint32_t span = 0;
  UScriptCode script = USCRIPT_LATIN;
  Kind kind = Kind::Printed;
  uint8_t bidiLevel = 0;  // Odd for right to left.
  bool inRightToLeftParagraph = false;
  bool mayStartLine = false;

  // Set by shaping.
  bool inLigature = false;    // An earlier cluster holds its glyph.
  bool lacksInk = false;      // It should show, but every font that has it leaves it blank.
  bool lostSvgGlyph = false;  // Its first font has it only as SVG.
  const Face* face = nullptr;
  uint32_t firstGlyph = 0;
  uint32_t glyphCount = 0;
  double advance = 0;  // Pixels, never negative. For a tab, the distance between stops.

  bool isBlank() const { return kind == Kind::Space || kind == Kind::Tab; }
};

// The characters of all spans, in logical order.
struct ClusteredText {
  std::u16string characters;
  std::vector<Cluster> clusters;
  std::vector<ShapedGlyph> glyphs;

  std::u16string_view charactersOf(const Cluster& cluster) const {
    return std::u16string_view(characters).substr(cluster.begin, cluster.end - cluster.begin);
  }
  std::span<const ShapedGlyph> glyphsOf(const Cluster& cluster) const {
    return std::span(glyphs).subspan(cluster.firstGlyph, cluster.glyphCount);
  }
};

// Removes and returns the first code point.
inline char32_t takeCodePoint(std::u16string_view& text) {
  size_t length = 0;
  char32_t character = 0;
  U16_NEXT(text.data(), length, text.size(), character);
  text.remove_prefix(length);
  return character;
}

// The first code point, which any marks follow.
inline char32_t baseOf(std::u16string_view cluster) { return takeCodePoint(cluster); }

}  // namespace offstage::renderer
