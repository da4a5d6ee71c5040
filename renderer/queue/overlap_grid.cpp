#include "renderer/queue/overlap_grid.hpp"

#include <algorithm>

namespace offstage {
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
  return {inside.left / cellSide_, inside.top / cellSide_, divideUp(inside.right, cellSide_),
          divideUp(inside.bottom, cellSide_)};
}

int OverlapGrid::latestUnder(const PixelRect& bounds) const {
  int latest = kNone;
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

void OverlapGrid::mark(const PixelRect& bounds, int batch) {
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
  size_t place = 0;
  while (place < count && marks[place].batch < mark.batch) ++place;
  if (place < count && marks[place].batch == mark.batch) {
    marks[place].bounds = marks[place].bounds.united(mark.bounds);
    return;
  }
  std::copy_backward(marks.begin() + place, marks.begin() + count, marks.begin() + count + 1);
  marks[place] = mark;
  if (++count == marks.size()) {
    marks[1].bounds = marks[1].bounds.united(marks[0].bounds);
    std::copy(marks.begin() + 1, marks.end(), marks.begin());
    --count;
  }
}

}  // namespace offstage
