#pragma once

#include <span>
#include <vector>

#include "renderer/path/rasterizer.hpp"

namespace offstage::renderer {

// llvmpipe shades whole blocks of pixels, this many a side.
constexpr int kBlockSide = 4;
constexpr int kStripHeight = 16;

// What llvmpipe takes to fill a rectangle, in nanoseconds.
double timeToFill(const PixelRect& rect, bool solid);

// Covers the ink of a strip with the rectangles that are quickest to fill. A quad costs as much as
// many pixels do, so a short gap or a short solid run becomes part of its masked neighbours.
class StripCutter {
 public:
  struct Part {
    PixelRect bounds;  // In the strip, on whole blocks.
    bool solid = false;
  };

  // The strip is a whole number of blocks wide, and zero outside `covered`. The parts do not
  // overlap, and last until the next call.
  std::span<const Part> cut(const Mask& strip, Columns covered);

 private:
  // Columns of blocks that are alike. A bit stands for a row of blocks.
  struct Run {
    int left = 0;
    int right = 0;
    uint8_t inked = 0;
    bool solid = false;
  };
  // The quickest way to fill all runs before some place, by its last part.
  struct Choice {
    double time = 0;
    size_t firstRun = 0;
    Part part;
  };

  void findRuns(const Mask& strip, Columns covered);
  Choice chooseEndingWith(size_t lastRun) const;

  std::vector<Run> runs_;
  std::vector<Choice> choices_;
  std::vector<Part> parts_;
};

}  // namespace offstage::renderer
