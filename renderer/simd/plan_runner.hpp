#pragma once

#include <map>
#include <optional>
#include <vector>

#include "renderer/device/device.hpp"
#include "renderer/simd/banded_pass.hpp"

namespace offstage::renderer {

// Takes the steps of a plan that needs no GL. Calls on one target are gathered, and drawn when a
// step needs another target or their result.
class PlanRunner {
 public:
  // It keeps references to the frame and the plan.
  PlanRunner(const Frame& frame, const Plan& plan, Device::Copies* copies, DrawPatch drawPatch);

  // Holds at least that part of the frame, until the next call. A frame that takes only one pass is
  // drawn here, part by part, and so is never whole in memory.
  const PixelBuffer& pixelsIn(const PixelRect& area);

 private:
  void take(const Step& step);
  void drawGathered();
  void paint(TextureId id, std::span<const DrawCall* const> calls);
  BandedPass passOn(TextureId id, std::span<const DrawCall* const> calls);
  CallInputs inputsOf(const DrawCall& call);
  UploadFinder* masksOf(const DrawCall& call);
  const PixelBuffer* filled(TextureId id);
  void copyBackdrop(TextureId id);
  void copyReleased();

  const Frame& frame_;
  Device::Copies* copies_;  // Only while it is constructed.
  DrawPatch drawPatch_;
  IdVector<TextureId, PixelBuffer> buffers_;
  std::map<TextureId, UploadFinder> masks_;
  std::vector<const DrawCall*> calls_;
  std::vector<TextureId> released_;  // Once the gathered calls have been drawn.
  std::optional<BandedPass> onlyPass_;
};

PremultipliedImage copyOfPixels(const PixelBuffer& buffer, const PixelRect& area);

}  // namespace offstage::renderer
