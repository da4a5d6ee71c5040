#include "renderer/queue/patch_variant.hpp"

#include <algorithm>
#include <map>

namespace offstage::renderer {

PatchVariant patchVariantOf(const DrawCall& call) {
  return {call.program, call.target == kFrameTexture, call.blending, call.state.compositing};
}

double loadOf(const Frame& frame, const DrawCall& call) {
  constexpr double kPixelsPerVertex = 10;
  double pixels = kPixelsPerVertex * static_cast<double>(call.vertexCount);
  for (const CommandId id : call.commands) {
    for (const Patch& patch : patchesOf(frame, frame.commands[id])) {
      pixels += static_cast<double>(patch.bounds.area());
    }
  }
  return pixels;
}

void chargePatchVariants(const Frame& frame, const Plan& plan, WorkMeter& work) {
  // From timings on llvmpipe: a general shader's pixel, and how many of those a compile takes.
  constexpr double kWorkPerPixel = 20;
  constexpr double kPixelsPerCompile = 1e6;
  if (plan.steps.size() <= kKeptPatchVariants) return;
  std::map<PatchVariant, double> loads;
  for (const Step& step : plan.steps) {
    const auto* call = std::get_if<DrawCall>(&step);
    if (call != nullptr && !call->state.is3d())
      loads[patchVariantOf(*call)] += loadOf(frame, *call);
  }
  if (loads.size() <= kKeptPatchVariants) return;
  double pixels = 0;
  for (const auto& [variant, load] : loads) pixels += std::min(load, kPixelsPerCompile);
  const double shareNotKept = 1 - 1.0 * kKeptPatchVariants / static_cast<double>(loads.size());
  work.charge(kWorkPerPixel * pixels * shareNotKept, "switching among many shaders");
}

}  // namespace offstage::renderer
