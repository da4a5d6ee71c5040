#pragma once

#include <tuple>
#include <vector>

#include "protocol/model/paint.hpp"
#include "renderer/path/edge_table.hpp"

namespace offstage::renderer {

// Columns of pixels. `right` is exclusive.
struct Columns {
  bool empty() const { return left >= right; }
  Columns united(Columns other) const {
    return {std::min(left, other.left), std::max(right, other.right)};
  }

  int left = INT32_MAX;
  int right = 0;
};

// Zeros, to receive a band's coverage. A band of one row names that row twice.
struct BandRows {
  uint8_t* upper;
  uint8_t* lower;
  int width;
};

// Finds the winding number of every sample in the pixels that edges touch, and fills the runs
// between those pixels. So overlaps are covered exactly once, and edges need no order.
class BandSampler {
 public:
  // Returns the columns that it wrote to.
  Columns sample(const BandEdges& edges, protocol::FillRule rule, const BandRows& rows);

 private:
  // Zeros, for a slab's crossings. The narrowest type that holds a band's winding numbers is the
  // fastest.
  std::tuple<std::vector<uint8_t>, std::vector<uint16_t>, std::vector<uint32_t>> storage_;
};

}  // namespace offstage::renderer
