#pragma once

#include "renderer/queue/plan.hpp"
#include "renderer/support/work_meter.hpp"

namespace offstage::renderer {

// What llvmpipe compiles once for a 2D call.
struct PatchVariant {
  Program program;
  uint32_t state = 0;  // Stands for the blend function and the target's format.

  auto operator<=>(const PatchVariant&) const = default;
};

// A device keeps this many from one frame to the next.
constexpr size_t kKeptPatchVariants = 64;
// The general shader draws these in the time that a variant takes to compile.
constexpr double kPixelsPerCompile = 1e6;

PatchVariant patchVariantOf(const DrawCall& call);

// What the call would cost the general shader, in pixels.
double loadOf(const Frame& frame, const DrawCall& call);

// Charges for the variants that are too many to keep, which every frame compiles again or leaves to
// the general shader.
void chargePatchVariants(const Frame& frame, const Plan& plan, WorkMeter& work);

}  // namespace offstage::renderer
