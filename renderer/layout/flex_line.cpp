#include "renderer/layout/flex_line.hpp"

#include <algorithm>
#include <cmath>

namespace offstage::renderer {
namespace {

// Its size is `base` plus a share by weight, held between `min` and `max`.
struct FlexShare {
  double* size;
  double base;
  double weight;
  double min;
  double max;
  double excess = 0;  // What its limits added to its share.
};

// Makes the sizes add up to `total`. Each round fixes those that reach a limit, and shares again
// among the rest. Weights that add up to less than one take only that part of `spare`.
void shareOut(std::vector<FlexShare> shares, double total, double spare = 0) {
  while (!shares.empty()) {
    double rest = total;
    double weights = 0;
    for (const FlexShare& share : shares) {
      rest -= share.base;
      weights += share.weight;
    }
    if (spare > 0 && weights < 1) rest = std::min(rest, spare * weights);
    double excess = 0;
    for (FlexShare& share : shares) {
      const double wanted = share.base + rest * share.weight / weights;
      *share.size = std::max(share.min, std::min(wanted, share.max));
      share.excess = *share.size - wanted;
      excess += share.excess;
    }
    if (!(std::abs(excess) > 0)) return;
    std::erase_if(shares, [&](const FlexShare& share) {
      const bool held = excess > 0 ? share.excess > 0 : share.excess < 0;
      if (held) total -= *share.size;
      return held;
    });
  }
}

}  // namespace

std::vector<FlexLine> breakIntoLines(std::span<const FlexItem> items,
                                     const protocol::Layout& layout, double room) {
  std::vector<FlexLine> lines;
  for (size_t i = 0; i < items.size(); ++i) {
    const double longer = lines.empty() ? 0 : lines.back().length + layout.rowGap + items[i].size;
    if (lines.empty() || (layout.wrap && longer > room + kLayoutTolerance)) {
      lines.push_back({i, i + 1, items[i].size});
    } else {
      lines.back() = {lines.back().begin, i + 1, longer};
    }
  }
  return lines;
}

void growItems(std::span<FlexItem> items, double spare) {
  std::vector<FlexShare> shares;
  double total = spare;
  for (FlexItem& item : items) {
    if (item.grow == 0 || item.base > item.size) continue;
    shares.push_back({&item.size, item.base, item.grow, item.size, item.max});
    total += item.size;
    spare += item.size - item.base;
  }
  shareOut(std::move(shares), total, spare);
}

void shrinkItems(std::span<FlexItem> items, double lack) {
  double total = -lack;
  double tight = 0;
  double least = 0;
  for (const FlexItem& item : items) {
    total += item.size;
    tight += item.tight;
    least += item.least;
  }
  // Where CSS would overflow, the largest items give way, if that is enough to make room.
  const bool squeezed = least < total && total < tight;
  const bool pressed = total < tight;
  std::vector<FlexShare> shares;
  for (FlexItem& item : items) {
    if (squeezed) {
      shares.push_back({&item.size, 0, 1, item.least, item.tight});
      continue;
    }
    if (pressed) item.size = item.tight;
    const double floor = pressed ? item.forced : item.tight;
    if (floor < item.size && item.padding < item.base) {
      shares.push_back({&item.size, item.base, item.base - item.padding, floor, item.size});
    } else {
      total -= item.size;
    }
  }
  shareOut(std::move(shares), total);
}

Spacing justifyItems(const protocol::Layout& layout, size_t count, double spare) {
  if (layout.justify == protocol::LayoutJustify::SpaceBetween && count > 1 && spare > 0) {
    return {0, layout.rowGap + spare / static_cast<double>(count - 1)};
  }
  if (layout.justify == protocol::LayoutJustify::Center) return {spare / 2, layout.rowGap};
  return {layout.justify == protocol::LayoutJustify::End ? spare : 0, layout.rowGap};
}

double alignItem(const protocol::Layout& layout, double spare) {
  if (layout.align == protocol::LayoutAlign::Center) return spare / 2;
  return layout.align == protocol::LayoutAlign::End ? spare : 0;
}

}  // namespace offstage::renderer
