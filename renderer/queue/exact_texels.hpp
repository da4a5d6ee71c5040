#pragma once

#include "renderer/queue/batcher.hpp"

namespace offstage::renderer {

// Whether every pixel of a batch of bilinear images reads a place that needs no confining and no
// rounding, as when a blur is enlarged. Interpolating the place then gives the same pixels.
bool hasExactTexels(const Frame& frame, const Batch& batch);

}  // namespace offstage::renderer
