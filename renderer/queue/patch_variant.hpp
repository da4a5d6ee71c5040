#pragma once

#include "renderer/queue/plan.hpp"
#include "renderer/support/work_meter.hpp"

namespace offstage::renderer {

// What llvmpipe compiles once for a 2D call.
struct PatchVariant {
  Program program;
  bool onFrame = true;  // The frame's format is not that of other paintings.
  bool blending = true;
  Compositing compositing = Compositing::Over;

  auto operator<=>(const PatchVariant&) const = default;

  // Tells apart the variants of one program.
  uint32_t state() const {
    return 2 * (blending ? 1 + static_cast<uint32_t>(compositing) : 0) + (onFrame ? 1 : 0);
  }
};

// A device keeps this many from one frame to the next.
constexpr size_t kKeptPatchVariants = 64;
// The general shader draws these in the time that a variant takes to compile.
constexpr double kPixelsPerCompile = 1e6;

PatchVariant patchVariantOf(const DrawCall& call);

// A variant with the same constants and the same pixels, which is slightly slower and serves more
// calls. It may be the same one.
PatchVariant standInFor(PatchVariant variant);

// What the call would cost the general shader, in pixels.
double loadOf(const Frame& frame, const DrawCall& call);

// Charges for the variants that are too many to keep, which every frame compiles again or leaves to
// the general shader.
void chargePatchVariants(const Frame& frame, const Plan& plan, WorkMeter& work);

}  // namespace offstage::renderer
