#pragma once

#include <cairo.h>

#include "tests/renderer/pixel_checks.hpp"

namespace offstage {

// Independent ways to the pixels that the renderer should make.

StraightImage drawWithCairo(PixelSize size, const std::function<void(cairo_t*)>& draw);

// A true Gaussian. The image's edges extend beyond it.
StraightImage gaussianOf(const StraightImage& image, double sigma);

}  // namespace offstage
