#pragma once

#include <string>
#include <vector>

#include "renderer/compare/comparison.hpp"

namespace offstage::renderer {

struct Region {
  PixelRect bounds;
  int64_t pixels = 0;
  std::vector<std::string> ids;  // Filled in by attribution.
};

// Groups the different pixels that lie within a few pixels of each other, so that a changed word is
// one region. Those with the most pixels come first.
std::vector<Region> findRegions(const Comparison& comparison);

}  // namespace offstage::renderer
