#pragma once

#include <algorithm>
#include <vector>

#include "protocol/base/assert.hpp"
#include "protocol/base/geometry.hpp"

namespace offstage::renderer {

constexpr PixelSize kTileSize{64, 32};

// A value for each tile of a rectangle. Tiles count from its top left corner, and those at its
// right and bottom edges may be smaller.
template <typename Value>
class TileGrid {
 public:
  TileGrid() = default;
  explicit TileGrid(const PixelRect& bounds, const Value& value = {})
      : bounds_(bounds),
        columns_(cellsUnder(bounds).right),
        values_(static_cast<size_t>(cellsUnder(bounds).area()), value) {}

  const PixelRect& bounds() const { return bounds_; }
  const std::vector<Value>& values() const { return values_; }

  // Calls `visit(value, part)` for each tile that has a part of `area`, row by row.
  template <typename Visit>
  void forEach(const PixelRect& area, Visit&& visit) {
    forEachIndex(area, [&](size_t index, const PixelRect& part) { visit(values_[index], part); });
  }
  template <typename Visit>
  void forEach(const PixelRect& area, Visit&& visit) const {
    forEachIndex(area, [&](size_t index, const PixelRect& part) { visit(values_[index], part); });
  }

 private:
  PixelRect cellsUnder(const PixelRect& area) const {
    const PixelRect inside = area.intersected(bounds_).moved(-bounds_.left, -bounds_.top);
    if (inside.empty()) return {};
    return {inside.left / kTileSize.width, inside.top / kTileSize.height,
            (inside.right - 1) / kTileSize.width + 1, (inside.bottom - 1) / kTileSize.height + 1};
  }

  template <typename Visit>
  void forEachIndex(const PixelRect& area, Visit&& visit) const {
    const PixelRect inside = area.intersected(bounds_);
    const PixelRect cells = cellsUnder(inside);
    for (int row = cells.top; row < cells.bottom; ++row) {
      for (int column = cells.left; column < cells.right; ++column) {
        const auto tile = PixelRect::fromSize(bounds_.left + column * kTileSize.width,
                                              bounds_.top + row * kTileSize.height, kTileSize.width,
                                              kTileSize.height);
        visit(static_cast<size_t>(row) * columns_ + column, tile.intersected(inside));
      }
    }
  }

  PixelRect bounds_;
  int columns_ = 0;
  std::vector<Value> values_;
};

}  // namespace offstage::renderer
