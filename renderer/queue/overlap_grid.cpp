#include "renderer/queue/overlap_grid.hpp"

#include <algorithm>

#include "protocol/base/assert.hpp"

namespace offstage::renderer {
namespace {

constexpr int kSmallestCell = 32;
constexpr int kMostCellsAcross = 40;

int divideUp(int value, int divisor) { return (value + divisor - 1) / divisor; }

}  // namespace

OverlapGrid::OverlapGrid(const PixelRect& area)
    : area_(area),
      cellSide_(std::max(kSmallestCell,
                         divideUp(std::max(area.width(), area.height()), kMostCellsAcross))),
      columns_(divideUp(area.width(), cellSide_)),
      cells_(static_cast<size_t>(columns_) * divideUp(area.height(), cellSide_)) {}

PixelRect OverlapGrid::cellsUnder(const PixelRect& bounds) const {
  const PixelRect inside = bounds.intersected(area_).moved(-area_.left, -area_.top);
  if (inside.empty()) return {};
  const PixelRect range{inside.left / cellSide_, inside.top / cellSide_,
                        divideUp(inside.right, cellSide_), divideUp(inside.bottom, cellSide_)};
  OFFSTAGE_ASSERT(range.right <= columns_ && range.bottom * columns_ <= std::ssize(cells_));
  return range;
}

BatchId OverlapGrid::latestUnder(const PixelRect& bounds) const {
  BatchId latest = kNone;
  const PixelRect range = cellsUnder(bounds);
  for (int row = range.top; row < range.bottom; ++row) {
    for (int column = range.left; column < range.right; ++column) {
      const Cell& cell = cells_[row * columns_ + column];
      for (size_t i = cell.count; i > 0 && cell.marks[i - 1].batch > latest; --i) {
        if (cell.marks[i - 1].bounds.overlaps(bounds)) latest = cell.marks[i - 1].batch;
      }
    }
  }
  return latest;
}

void OverlapGrid::mark(const PixelRect& bounds, BatchId batch) {
  const PixelRect range = cellsUnder(bounds);
  for (int row = range.top; row < range.bottom; ++row) {
    for (int column = range.left; column < range.right; ++column) {
      const auto square = PixelRect::fromSize(area_.left + column * cellSide_,
                                              area_.top + row * cellSide_, cellSide_, cellSide_);
      cells_[row * columns_ + column].add({bounds.intersected(square), batch});
    }
  }
}

void OverlapGrid::Cell::add(const Mark& mark) {
  const auto covered = [&](const Mark& old) { return mark.bounds.contains(old.bounds); };
  count = std::remove_if(marks.begin(), marks.begin() + count, covered) - marks.begin();
  OFFSTAGE_ASSERT(count < marks.size());
  size_t place = count;
  for (; place > 0 && marks[place - 1].batch > mark.batch; --place) marks[place] = marks[place - 1];
  marks[place] = mark;
  if (++count == marks.size()) mergeCheapestPair();
}

void OverlapGrid::Cell::mergeCheapestPair() {
  // The area that a merge would wrongly give to the later batch.
  const auto waste = [&](size_t i) {
    const Mark& earlier = marks[i];
    const Mark& later = marks[i + 1];
    return earlier.bounds.united(later.bounds).area() - later.bounds.area() -
           (earlier.batch == later.batch ? earlier.bounds.area() : 0);
  };
  size_t cheapest = 0;
  double least = waste(0);
  for (size_t i = 1; i + 1 < count; ++i) {
    if (const double area = waste(i); area < least) {
      least = area;
      cheapest = i;
    }
  }
  marks[cheapest + 1].bounds = marks[cheapest + 1].bounds.united(marks[cheapest].bounds);
  std::copy(marks.begin() + cheapest + 1, marks.end(), marks.begin() + cheapest);
  --count;
}

}  // namespace offstage::renderer
