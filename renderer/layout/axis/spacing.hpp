#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>

#include "protocol/model/layout.hpp"

namespace offstage::renderer {

// A box's two margins along one axis. An absent one is "auto".
struct Margins {
  double total() const { return before.value_or(0) + after.value_or(0); }
  int autoCount() const { return (before ? 0 : 1) + (after ? 0 : 1); }

  std::optional<double> before = 0;
  std::optional<double> after = 0;
};

inline double gapsBetween(size_t count, double gap) {
  return count > 1 ? gap * static_cast<double>(count - 1) : 0;
}

// Adds up lengths that lie end to end, or keeps the longest of those that lie side by side.
inline void gather(double& total, double length, bool endToEnd) {
  total = endToEnd ? total + length : std::max(total, length);
}

// Where spare room goes, besides the gaps.
struct Spacing {
  double before = 0;
  double between = 0;
};

// `spare` is negative if the items overflow.
Spacing justifyItems(protocol::LayoutJustify justify, size_t count, double spare);
// Where a box of this length starts in the room.
double alignItem(protocol::LayoutAlign align, const Margins& margins, double length, double room);

}  // namespace offstage::renderer
