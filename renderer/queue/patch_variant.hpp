#pragma once

#include "renderer/queue/plan.hpp"
#include "renderer/support/work_meter.hpp"

namespace offstage::renderer {

// A kind of 2D call, for which llvmpipe could compile code of its own.
struct PatchVariant {
  Program program;
  bool onFrame = true;  // The frame's format is not that of other paintings.
  bool blending = true;
  Compositing compositing = Compositing::Over;

  auto operator<=>(const PatchVariant&) const = default;
};

// A device keeps code for this many from one frame to the next, besides what they share.
constexpr size_t kKeptPatchVariants = 64;

PatchVariant patchVariantOf(const DrawCall& call);

// What the call would cost a general shader, in pixels.
double loadOf(const Frame& frame, const DrawCall& call);

// Charges for the variants that are too many to keep, which every frame compiles again or leaves to
// a general shader.
void chargePatchVariants(const Frame& frame, const Plan& plan, WorkMeter& work);

}  // namespace offstage::renderer
