#pragma once

#include <span>
#include <unordered_map>

#include "renderer/text/lines/inline_boxes.hpp"
#include "renderer/text/lines/text_layout.hpp"

namespace offstage::renderer {

// A stretch of one span in one line.
struct DecoratedRun {
  uint32_t span = 0;
  double left = 0;
  double right = 0;
  double baseline = 0;  // The span's own.
  double lineBaseline = 0;
  std::span<const PlacedGlyph> skipped;  // The glyphs that a line must not touch.
};

// Places underlines, overlines and lines through the text.
class Decorator {
 public:
  Decorator(const protocol::Text& text, const Shaper& shaper, const InlineBoxes& boxes,
            double scale, WorkMeter& work)
      : text_(text), shaper_(shaper), boxes_(boxes), scale_(scale), work_(work) {}

  // The run's span has a decoration.
  void decorate(const DecoratedRun& run, std::vector<PlacedDecoration>& pieces);

 private:
  PlacedDecoration underlineOf(const DecoratedRun& run);
  PlacedDecoration lineOf(const DecoratedRun& run, double baseline, double offset,
                          double thickness) const;
  double thicknessOf(const DecoratedRun& run, double ofFont) const;
  void addAroundGlyphs(const DecoratedRun& run, PlacedDecoration line,
                       std::vector<PlacedDecoration>& pieces);
  Rect inkIn(const PlacedGlyph& glyph, double top, double bottom);

  const protocol::Text& text_;
  const Shaper& shaper_;
  const InlineBoxes& boxes_;
  double scale_;
  WorkMeter& work_;
  const Face* textFace_ = nullptr;  // Of the first span that has the text's own underline.
  std::unordered_map<Digest, Rect, Digest::Hash> crossings_;
};

// False for the characters that an underline runs through, as it does in browsers.
bool isSkippedByUnderline(char32_t character);

}  // namespace offstage::renderer
