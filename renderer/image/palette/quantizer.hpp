#pragma once

#include <optional>
#include <random>
#include <unordered_set>

#include "renderer/image/palette/palette.hpp"

namespace offstage::renderer {

// Chooses one palette for any number of images, in bounded memory.
class Quantizer {
 public:
  void add(const StraightImage& image);

  // Has every colour, if there are no more than `colors`. Either way, what is opaque can stay
  // opaque and what is transparent can stay transparent.
  Palette palette(int colors) const;

 private:
  void noteDistinctColors(const StraightImage& image);

  std::unordered_set<uint32_t> distinct_;  // Stops growing once no palette could hold them.
  // A transparent and an opaque pixel, if there were any, which sampling could miss.
  std::array<std::optional<uint32_t>, 2> clearAndOpaque_;

  // Pixels at uneven gaps, so that a pattern cannot hide between them.
  std::vector<uint32_t> samples_;
  size_t meanGap_ = 1;
  size_t nextSample_ = 0;
  std::minstd_rand random_;
};

}  // namespace offstage::renderer
