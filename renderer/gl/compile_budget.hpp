#pragma once

#include <map>
#include <set>

#include "renderer/queue/patch_variant.hpp"

namespace offstage::renderer {

// Decides which variants are worth compiling now. The general shader draws the others, more slowly
// and with the same pixels. A render may compile a few whatever they draw. After those, it spends
// about as long on compiling as on the general shader.
class CompileBudget {
 public:
  static constexpr int kFreePerRender = 16;

  void beginRender() { free_ = kFreePerRender; }

  // `missing` holds the pixels that a frame draws with each variant that has not been compiled.
  std::set<PatchVariant> postpone(const std::map<PatchVariant, double>& missing);

 private:
  int free_ = kFreePerRender;
  double generalPixels_ = 0;  // Since the last variant that they paid for.
};

}  // namespace offstage::renderer
