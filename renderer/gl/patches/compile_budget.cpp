#include "renderer/gl/patches/compile_budget.hpp"

#include <algorithm>
#include <functional>
#include <vector>

namespace offstage::renderer {

std::set<PatchVariant> CompileBudget::postpone(const std::map<PatchVariant, double>& missing) {
  // With this many, the free ones would take long and still leave most to the general shader.
  if (std::ssize(missing) > 2 * kFreePerRender && !sparing_) free_ = 0;
  using Load = std::pair<PatchVariant, double>;
  std::vector<Load> heaviestFirst(missing.begin(), missing.end());
  std::ranges::stable_sort(heaviestFirst, std::greater(), &Load::second);
  std::set<PatchVariant> postponed;
  for (const auto& [variant, pixels] : heaviestFirst) {
    const bool waits =
        sparing_ && pixels < kPixelsPerCompile && !postponedBefore_.contains(variant);
    if (variant.program.matrices > 0 && freeFilterVariants_ > 0) {
      --freeFilterVariants_;
    } else if (!waits && free_ > 0) {
      --free_;
    } else if (!waits && generalPixels_ + pixels >= kPixelsPerCompile) {
      generalPixels_ = 0;
    } else {
      generalPixels_ += pixels;
      postponed.insert(variant);
    }
  }
  constexpr size_t kMostRemembered = 1024;
  if (postponedBefore_.size() > kMostRemembered) postponedBefore_.clear();
  postponedBefore_.insert(postponed.begin(), postponed.end());
  return postponed;
}

}  // namespace offstage::renderer
