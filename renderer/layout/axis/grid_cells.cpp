#include "renderer/layout/axis/grid_cells.hpp"

#include <algorithm>

#include "protocol/base/assert.hpp"

namespace offstage::renderer {

GridArea CellFinder::take(size_t cells, size_t lines) {
  OFFSTAGE_ASSERT(cells <= firstFreeLines_.size());
  for (size_t free = 0; free < cells; ++cell_) {
    if (cell_ == firstFreeLines_.size()) {
      ++line_;
      cell_ = free = 0;
    }
    free = firstFreeLines_[cell_] <= line_ ? free + 1 : 0;
  }
  const GridArea area{{cell_ - cells, cells}, {line_, lines}};
  std::ranges::fill(std::span(firstFreeLines_).subspan(area.along.first, cells), line_ + lines);
  return area;
}

}  // namespace offstage::renderer
