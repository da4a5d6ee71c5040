#pragma once

#include <array>
#include <vector>

#include "protocol/base/geometry.hpp"

namespace offstage::renderer {

// Batches of one target count up in the order that they are drawn.
enum class BatchId : int32_t {};

// Remembers which batch drew where. Each cell keeps a few rectangles and merges two when it
// is full, so an answer may be too late but never too early, and its cost is bounded.
class OverlapGrid {
 public:
  static constexpr BatchId kNone{-1};

  explicit OverlapGrid(const PixelRect& area);

  // At least the latest batch that drew inside `bounds`, or kNone.
  BatchId latestUnder(const PixelRect& bounds) const;

  // `batch` is at least latestUnder(bounds).
  void mark(const PixelRect& bounds, BatchId batch);

 private:
  struct Mark {
    PixelRect bounds;
    BatchId batch = kNone;
  };
  struct Cell {
    std::array<Mark, 10> marks;  // Ascending by batch.
    size_t count = 0;

    void add(const Mark& mark);
    void mergeCheapestPair();
  };

  PixelRect cellsUnder(const PixelRect& bounds) const;

  PixelRect area_;
  int cellSide_;
  int columns_;
  std::vector<Cell> cells_;
};

}  // namespace offstage::renderer
