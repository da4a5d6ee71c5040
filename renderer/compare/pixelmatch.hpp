#pragma once

#include "renderer/image/bitmap.hpp"

namespace offstage::renderer {

// Judges pixels as pixelmatch 7 does with its default options: by Kotsarenko and Ramos's distance
// in YIQ (2010), leaving out those that Vyšniauskas's detector (2009) takes for anti-aliasing.
class Pixelmatch {
 public:
  Pixelmatch(const StraightImage& expected, const StraightImage& actual, double threshold);

  // Both pictures have the pixel.
  bool counts(int x, int y) const;

 private:
  const StraightImage& expected_;
  const StraightImage& actual_;
  PixelRect shared_;
  double largestDistance_;
};

}  // namespace offstage::renderer
