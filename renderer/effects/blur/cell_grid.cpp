#include "renderer/effects/blur/cell_grid.hpp"

#include <map>

namespace offstage::renderer {

CellGrid::CellGrid(const PixelRect& area, int side)
    : side_(side),
      bounds_(touchedBy(area)),
      columns_(bounds_.width() / side),
      marks_(static_cast<size_t>(columns_) * (bounds_.height() / side)) {}

PixelRect CellGrid::touchedBy(const PixelRect& rect) const {
  return scaledOut(scaledOut(rect, 1.0 / side_), side_);
}

PixelRect CellGrid::coveredBy(const PixelRect& rect) const {
  const PixelRect cells = roundIn(Affine::scaling(1.0 / side_, 1.0 / side_).boundsOf(toRect(rect)));
  return cells.empty() ? PixelRect{} : scaledOut(cells, side_);
}

PixelRect CellGrid::indicesOf(const PixelRect& rect) const {
  const PixelRect inside = rect.intersected(bounds_);
  if (inside.empty()) return {};
  return scaledOut(inside.moved(-bounds_.left, -bounds_.top), 1.0 / side_);
}

void CellGrid::mark(const PixelRect& rect) {
  const PixelRect cells = indicesOf(rect);
  for (int y = cells.top; y < cells.bottom; ++y) {
    std::fill_n(&marks_[y * columns_ + cells.left], cells.width(), 1);
  }
}

std::vector<PixelRect> CellGrid::cellsIn(const PixelRect& rect, bool marked) const {
  const PixelRect cells = indicesOf(rect);
  std::vector<PixelRect> found;
  std::map<std::pair<int, int>, size_t> lastWithColumns;
  for (int y = cells.top; y < cells.bottom; ++y) {
    const uint8_t* row = &marks_[static_cast<size_t>(y) * columns_];
    const uint8_t* end = row + cells.right;
    for (const uint8_t* at = row + cells.left; (at = std::find(at, end, marked ? 1 : 0)) != end;) {
      const auto left = static_cast<int>(at - row);
      at = std::find(at, end, marked ? 0 : 1);
      const auto right = static_cast<int>(at - row);
      const auto [last, isNew] = lastWithColumns.try_emplace({left, right});
      if (isNew || found[last->second].bottom != y) {
        last->second = found.size();
        found.push_back({left, y, right, y});
      }
      ++found[last->second].bottom;
    }
  }
  for (PixelRect& part : found) part = scaledOut(part, side_).moved(bounds_.left, bounds_.top);
  return found;
}

}  // namespace offstage::renderer
