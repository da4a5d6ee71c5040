#pragma once

#include "renderer/svg/text/characters.hpp"
#include "renderer/svg/text/font_choice.hpp"
#include "renderer/text/lines/segmenter.hpp"

namespace offstage::renderer::svg {

// What a reader takes for one character, with its glyphs. "Along" and "across" are of the line.
struct Cell {
  struct Glyph {
    uint32_t index;
    Vec2 origin;  // In ems.
  };

  const Character* character;  // Its first.
  const Face* face;
  const Face* primary;  // The first of its span's fonts.
  std::vector<Glyph> glyphs;
  double advance = 0;
  bool upright = false;  // In a vertical line.
  // The character whose position holds, if the cell is the first of a stretch that is anchored.
  const Character* anchor = nullptr;

  // Set by placing.
  Vec2 at;
  double stretch = 1;
  std::optional<Affine> frame;  // From its baseline's start to the text's space. Absent if hidden.
};

struct ShapingTools {
  FontLibrary& library;
  FontChooser& fonts;
  Segmenter& segmenter;
  LeftOut& leftOut;
  WorkMeter& meter;
  std::map<const Face*, FacePtr>& faces;  // Keeps the cells' faces alive.
};

bool isVertical(const Style& style);

// In the order in which they are seen.
std::vector<Cell> shapeCells(const TextContent& content, const ShapingTools& tools);

// Follows the text layout algorithm of SVG 2.
void placeCells(const TextContent& content, std::span<Cell> cells, Styler& styler);

}  // namespace offstage::renderer::svg
