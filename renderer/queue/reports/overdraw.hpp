#pragma once

#include "renderer/queue/plan.hpp"

namespace offstage::renderer {

// Counts how often pixels are covered, for the stat and for the view.
class Overdraw {
 public:
  // Must come before trimHiddenPixels(), since a pixel that is later hidden counts too.
  explicit Overdraw(const Frame& frame);

  // By all the plan's commands, on any target.
  double coveredPixels(const Plan& plan) const;

  // A frame that is black, and grows brighter by one step for each command that covers a pixel.
  // What is drawn on a plane, or smaller for a blur, is not in the frame's pixels and is left out.
  Frame picture(const Plan& plan) const;

 private:
  struct PatchRange {
    uint32_t first = 0;
    uint32_t count = 0;
  };

  std::span<const Patch> untrimmedPatchesOf(CommandId id) const;
  void addCall(const DrawCall& call, Frame& picture) const;

  const Frame& frame_;
  IdVector<CommandId, PatchRange> untrimmed_;
};

}  // namespace offstage::renderer
