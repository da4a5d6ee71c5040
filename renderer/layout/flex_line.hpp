#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "protocol/model/layout.hpp"

// The arithmetic of CSS flexbox along one axis. It knows nothing of nodes.
namespace offstage::renderer {

// Lets content fit a room that was computed from it, whatever was rounded on the way.
inline constexpr double kLayoutTolerance = 1e-7;

struct FlexItem {
  double base = 0;  // What it wants, before its limits.
  double size = 0;  // Starts as `base` within those limits.
  double max = 0;
  double grow = 0;
  double padding = 0;  // The part of `base` that does not shrink.
  double tight = 0;    // The smallest size that spoils nothing, such as by splitting a word.
  double least = 0;    // The smallest size that its text allows.
  double forced = 0;   // What `tight` can be pressed to, if no text can make enough room.
};

struct FlexLine {
  size_t begin = 0;
  size_t end = 0;
  double length = 0;  // With the gaps.

  template <typename Items>
  auto of(Items& items) const {
    return std::span(items).subspan(begin, end - begin);
  }
};

inline double gapsBetween(size_t count, const protocol::Layout& layout) {
  return count > 1 ? layout.rowGap * static_cast<double>(count - 1) : 0;
}

// Adds up lengths that lie end to end, or keeps the longest of those that lie side by side.
inline void gather(double& total, double length, bool endToEnd) {
  total = endToEnd ? total + length : std::max(total, length);
}

std::vector<FlexLine> breakIntoLines(std::span<const FlexItem> items,
                                     const protocol::Layout& layout, double room);

// Each adds what is spare to the sizes, or takes what is lacking from them, as far as they allow.
void growItems(std::span<FlexItem> items, double spare);
void shrinkItems(std::span<FlexItem> items, double lack);

struct Spacing {
  double before = 0;
  double between = 0;
};

// `spare` is negative if the items overflow.
Spacing justifyItems(const protocol::Layout& layout, size_t count, double spare);
double alignItem(const protocol::Layout& layout, double spare);

}  // namespace offstage::renderer
