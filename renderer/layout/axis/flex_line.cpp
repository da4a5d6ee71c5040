#include "renderer/layout/axis/flex_line.hpp"

#include <algorithm>
#include <utility>

namespace offstage::renderer {
namespace {

double sumOver(std::span<const FlexItem> items, double FlexItem::* length, double start = 0) {
  for (const FlexItem& item : items) start += item.*length;
  return start;
}

// Where CSS would overflow, the largest items give way, if that is enough to make room.
bool squeezeItems(std::span<FlexItem> items, double FlexItem::* floor, double total) {
  if (total <= sumOver(items, &FlexItem::least) || sumOver(items, floor) <= total) return false;
  std::vector<LengthShare> shares;
  for (FlexItem& item : items) shares.push_back({&item.size, 0, 1, item.least, item.*floor});
  shareOut(std::move(shares), total);
  return true;
}

void shrinkItemsTo(std::span<FlexItem> items, double FlexItem::* floor, double total) {
  std::vector<LengthShare> shares;
  double spare = total;
  for (FlexItem& item : items) {
    const bool shrinks = item.shrink > 0 && item.size <= item.base;
    spare -= shrinks ? item.base : item.size;
    if (shrinks) {
      shares.push_back({&item.size, item.base, item.shrink * (item.base - item.padding),
                        std::min(item.*floor, item.size), item.size, item.shrink});
    } else {
      total -= item.size;
    }
  }
  shareOut(std::move(shares), total, spare);
}

}  // namespace

std::vector<FlexLine> breakIntoLines(std::span<const FlexItem> items, double gap, double room) {
  std::vector<FlexLine> lines;
  for (size_t i = 0; i < items.size(); ++i) {
    const double length = items[i].size + items[i].margins.total();
    const double longer = lines.empty() ? 0 : lines.back().length + gap + length;
    if (lines.empty() || longer > room + kLayoutTolerance) {
      lines.push_back({i, i + 1, length});
    } else {
      lines.back() = {lines.back().begin, i + 1, longer};
    }
  }
  return lines;
}

void growItems(std::span<FlexItem> items, double spare) {
  std::vector<LengthShare> shares;
  double total = spare;
  for (FlexItem& item : items) {
    if (item.grow == 0 || item.base > item.size) continue;
    shares.push_back({&item.size, item.base, item.grow, item.size, item.max, item.grow});
    total += item.size;
    spare += item.size - item.base;
  }
  shareOut(std::move(shares), total, spare);
}

void shrinkTextFirst(std::span<FlexItem> items, double lack) {
  const double total = sumOver(items, &FlexItem::size, -lack);
  if (squeezeItems(items, &FlexItem::tight, total)) return;
  if (sumOver(items, &FlexItem::tight) <= total) {
    return shrinkItemsTo(items, &FlexItem::tight, total);
  }
  for (FlexItem& item : items) item.size = item.tight;
  shrinkItemsTo(items, &FlexItem::forced, total);
}

void shrinkByFactors(std::span<FlexItem> items, double lack) {
  const double total = sumOver(items, &FlexItem::size, -lack);
  if (!squeezeItems(items, &FlexItem::forced, total)) {
    shrinkItemsTo(items, &FlexItem::forced, total);
  }
}

std::vector<double> placeAlongLine(std::span<const FlexItem> items, const protocol::Layout& layout,
                                   double gap, double room) {
  using enum protocol::LayoutJustify;
  double length = gapsBetween(items.size(), gap);
  int autoMargins = 0;
  for (const FlexItem& item : items) {
    length += item.size + item.margins.total();
    autoMargins += item.margins.autoCount();
  }
  const double spare = room - length;
  const double autoMargin = autoMargins > 0 && spare > 0 ? spare / autoMargins : 0;
  protocol::LayoutJustify justify = layout.justify.value_or(Start);
  // If the items overflow, these two modes spill to the right or downwards, whatever the direction.
  if ((justify == SpaceAround || justify == SpaceEvenly) && spare < 0 && layout.isReversed()) {
    justify = End;
  }
  const Spacing spacing = justifyItems(justify, items.size(), autoMargin > 0 ? 0 : spare);

  std::vector<double> starts;
  starts.reserve(items.size());
  double along = spacing.before;
  for (const FlexItem& item : items) {
    auto [before, after] = item.margins;
    if (layout.isReversed()) std::swap(before, after);
    along += before.value_or(autoMargin);
    starts.push_back(layout.isReversed() ? room - along - item.size : along);
    along += item.size + after.value_or(autoMargin) + (gap + spacing.between);
  }
  return starts;
}

}  // namespace offstage::renderer
