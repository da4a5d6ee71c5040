#pragma once

#include "renderer/record/paint_context.hpp"

namespace offstage::renderer {

using Stops = std::span<const protocol::GradientStop>;

// The offsets of a ramp's first and last texels.
struct RampRange {
  double first = 0;
  double last = 1;
  bool repeat = false;
};

// Gives a gradient's material its colours, as a row of texels that spans about `pixels`.
void addRamp(PaintContext& context, Material& material, Stops stops, const RampRange& range,
             double pixels);

}  // namespace offstage::renderer
