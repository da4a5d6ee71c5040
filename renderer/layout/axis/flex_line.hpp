#pragma once

#include <span>
#include <vector>

#include "renderer/layout/axis/shares.hpp"
#include "renderer/layout/axis/spacing.hpp"

namespace offstage::renderer {

struct FlexItem {
  double base = 0;  // What it wants, before its limits.
  double size = 0;  // Starts as `base` within those limits.
  double max = 0;
  double grow = 0;
  double shrink = 1;
  double padding = 0;  // The part of `base` that does not shrink.
  Margins margins;
  double tight = 0;  // These two are as in Floors.
  double least = 0;
  double forced = 0;  // What `tight` can be pressed to, if no text can make enough room.
};

struct FlexLine {
  size_t begin = 0;
  size_t end = 0;
  double length = 0;  // With the margins and gaps.

  template <typename Items>
  auto of(Items& items) const {
    return std::span(items).subspan(begin, end - begin);
  }
};

// An endless room gives one line.
std::vector<FlexLine> breakIntoLines(std::span<const FlexItem> items, double gap, double room);

// Each adds what is spare to the sizes, or takes what is lacking from them, as far as they allow.
void growItems(std::span<FlexItem> items, double spare);
// Down to `tight` first, so that text gives way before any size that was given.
void shrinkTextFirst(std::span<FlexItem> items, double lack);
// All at once and down to `forced`, as in CSS.
void shrinkByFactors(std::span<FlexItem> items, double lack);

// Where each item of a line starts, from the left or the top of the room.
std::vector<double> placeAlongLine(std::span<const FlexItem> items, const protocol::Layout& layout,
                                   double gap, double room);

}  // namespace offstage::renderer
