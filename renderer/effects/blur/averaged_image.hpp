#pragma once

#include "renderer/record/paint_context.hpp"

namespace offstage::renderer {

// True if the patch's image is an upright bitmap, which addAveragedImage() can read.
bool canAverageImage(const Frame& frame, const State& state, const Patch& patch);

// Gives `material` the patch's image as it would look if it were drawn and then averaged over
// squares of `scale` pixels. `area` is in those squares.
void addAveragedImage(PaintContext& context, Material& material, const State& state,
                      const Patch& patch, const PixelRect& area, int scale);

}  // namespace offstage::renderer
