#pragma once

#include <algorithm>
#include <vector>

#include "renderer/image/palette/palette.hpp"

namespace offstage::renderer {

// The errors that dithering has passed on to the pixels of this row and the next.
class CarriedErrors {
 public:
  explicit CarriedErrors(int width) : row_(width + 2, PerceptualColor(0)), below_(row_) {}

  const PerceptualColor& at(int x) const { return row_[x + 1]; }

  // In Floyd and Steinberg's shares. `step` is 1 if the row runs to the right, and otherwise -1.
  void passOn(const PerceptualColor& error, int x, int step) {
    const int own = x + 1;
    row_[own + step] += error * (7.0F / 16);
    below_[own - step] += error * (3.0F / 16);
    below_[own] += error * (5.0F / 16);
    below_[own + step] += error * (1.0F / 16);
  }

  void startNextRow() {
    std::swap(row_, below_);
    std::ranges::fill(below_, PerceptualColor(0));
  }

 private:
  // Each has a spare entry at either end.
  std::vector<PerceptualColor> row_;
  std::vector<PerceptualColor> below_;
};

// Gives each pixel of an image its index in a palette. A colour that the palette has is always
// kept.
class Ditherer {
 public:
  Ditherer(const Palette& palette, const StraightImage& image);

  // From the top. A row lasts until the next call.
  const uint8_t* nextRow();

 private:
  const Palette& palette_;
  const StraightImage& image_;
  int y_ = 0;
  uint8_t undithered_ = 0;
  std::vector<uint8_t> indices_;
  CarriedErrors errors_;
};

}  // namespace offstage::renderer
