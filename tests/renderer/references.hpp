#pragma once

#include <cairo.h>

#include "tests/harness/rendering.hpp"

namespace offstage {

// Independent ways to the pixels that the renderer should make.

StraightImage drawWithCairo(PixelSize size, const std::function<void(cairo_t*)>& draw);

// A true Gaussian. The image's edges extend beyond it.
StraightImage gaussianOf(const StraightImage& image, double sigma);

StraightImage cropOf(const StraightImage& image, const PixelRect& rect);

// In premultiplied levels of 255. The mean is over the whole frame.
struct Tolerance {
  int largest = 0;
  double mean = 255;
};

void expectClose(const StraightImage& actual, const StraightImage& expected, Tolerance tolerance);

}  // namespace offstage
