#pragma once

#include <tuple>
#include <vector>

#include "protocol/model/paint.hpp"
#include "renderer/path/scan/bands/edge_table.hpp"
#include "renderer/path/scan/block_coverage.hpp"

namespace offstage::renderer {

// Zeros, to receive a band's coverage.
struct BandRows {
  uint8_t* upper;
  uint8_t* lower;
  int width;
};

// Finds the winding number of every sample in the pixels that edges touch, and fills the runs
// between those pixels. So overlaps are covered exactly once, and edges need no order.
class BandSampler {
 public:
  // The table is sorted. `coverage` is empty, and both are for a window of this size.
  void sampleAll(EdgeTable& table, protocol::FillRule rule, PixelSize size,
                 BlockCoverage& coverage);

 private:
  // Returns the columns that it wrote to.
  Columns sample(const BandEdges& edges, protocol::FillRule rule, const BandRows& rows);

  // Zeros, for a slab's crossings. The narrowest type that holds a band's winding numbers is the
  // fastest.
  std::tuple<std::vector<uint8_t>, std::vector<uint16_t>, std::vector<uint32_t>> storage_;
};

}  // namespace offstage::renderer
