#pragma once

#include <map>
#include <set>

#include "renderer/queue/patch_variant.hpp"

namespace offstage::renderer {

// Decides which variants are worth compiling now. A stand-in or the general shader draws the
// others, more slowly and with the same pixels. A render may compile a few whatever they draw.
// After those, it spends about as long on compiling as it loses by not compiling.
class CompileBudget {
 public:
  static constexpr int kFreePerRender = 16;
  // The general shader for colour filters is not compiled ahead, and takes as long as several
  // variants. So this many of those that filter never wait.
  static constexpr int kFreeFilterVariants = 16;

  // With the general shader at hand, no render need wait for a variant that may never come again.
  // From now on a render has one free variant, which an earlier frame must have asked for too.
  void generalIsCompiled() { sparing_ = true; }
  void beginRender() { free_ = sparing_ ? 1 : kFreePerRender; }

  // `missing` holds what a frame loses without each variant, in pixels of the general shader.
  std::set<PatchVariant> postpone(const std::map<PatchVariant, double>& missing);

 private:
  bool sparing_ = false;
  int free_ = kFreePerRender;
  int freeFilterVariants_ = kFreeFilterVariants;
  double generalPixels_ = 0;  // Since the last variant that they paid for.
  std::set<PatchVariant> postponedBefore_;
};

}  // namespace offstage::renderer
