#pragma once

#include <span>
#include <vector>

#include "renderer/path/scan/block_coverage.hpp"

namespace offstage::renderer {

constexpr int kStripHeight = 16;
constexpr int kBlocksInStrip = kStripHeight / kBlockSide;

// What llvmpipe takes to fill a rectangle of blocks, in nanoseconds. A quad's time includes
// recording it and writing its vertices.
constexpr int kQuadTime = 450;
constexpr int kSolidBlockTime = 15;
constexpr int kMaskedBlockTime = 70;

// Covers the ink of a figure, strip by strip, with rectangles that are quick to fill. A quad costs
// as much as many pixels do, so a short gap or a short solid run becomes part of its masked
// neighbours.
class StripCutter {
 public:
  struct Part {
    PixelRect blocks;
    bool solid = false;
  };

  // The parts do not overlap, run from the left in each strip, and last until the next call.
  std::span<const Part> cut(const BlockCoverage& coverage);

 private:
  // A strip's columns are alike from one of these to the next. The last in a strip has no ink.
  struct Change {
    int column;
    int top;  // The rows of blocks that have ink.
    int bottom;
    int solid;
  };

  size_t findChanges(const BlockCoverage& coverage);

  std::vector<Change> changes_;
  std::vector<Part> parts_;
};

}  // namespace offstage::renderer
