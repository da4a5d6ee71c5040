#pragma once

#include <vector>

#include "renderer/layout/axis/grid_tracks.hpp"

namespace offstage::renderer {

// The cells of one child. If a grid is filled row by row, `along` is its columns.
struct GridArea {
  TrackRange along;
  TrackRange across;
};

// Gives each child the first free cells after the last one's, and never goes back to fill a hole.
class CellFinder {
 public:
  explicit CellFinder(size_t cellsInLine) : firstFreeLines_(cellsInLine) {}

  // `cells` is no more than a line has.
  GridArea take(size_t cells, size_t lines);

 private:
  std::vector<size_t> firstFreeLines_;  // For each place in a line.
  size_t line_ = 0;
  size_t cell_ = 0;
};

}  // namespace offstage::renderer
