#include "renderer/gl/patches/variant_chooser.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "renderer/support/digest.hpp"

namespace offstage::renderer {
namespace {

template <typename Test>
const SharedVariant* firstSharedVariant(Test&& test) {
  const auto all = sharedVariants();
  const auto found = std::ranges::find_if(all, test, &SharedVariant::variant);
  return found != all.end() ? &*found : nullptr;
}

const SharedVariant* quickestShared(const PatchVariant& call) {
  return firstSharedVariant([&](const ShaderVariant& variant) { return variant.canDraw(call); });
}

double lossIn(const SharedVariant& shared, const PatchVariant& call) {
  // llvmpipe draws a small quad as two triangles, which takes longer, unless its shader
  // interpolates.
  constexpr double kLossOfTriangles = 0.4;
  const bool losesRectangles = call.program.interpolated && !shared.variant.shader.interpolated;
  return std::max(shared.loss, losesRectangles ? kLossOfTriangles : 0);
}

uint64_t hashOfKinds(const CallLoads& loads) {
  Digest digest{};
  for (const auto& [call, pixels] : loads) digest = digestOf(digest, call);
  return digest.low;
}

}  // namespace

ShaderVariant sharedVariantFor(const PatchVariant& call) {
  const SharedVariant* shared = quickestShared(call);
  return shared != nullptr ? shared->variant : ownVariantOf(call);
}

bool VariantChooser::isAvailable(const ShaderVariant& variant) const {
  return added_.contains(variant) || isCompiled_(variant);
}

const SharedVariant* VariantChooser::quickestAvailable(const PatchVariant& call) const {
  return firstSharedVariant(
      [&](const ShaderVariant& variant) { return variant.canDraw(call) && isAvailable(variant); });
}

void VariantChooser::addLoss(const ShaderVariant& wanted, double loss, double price) {
  double& sum = losses_[wanted];
  sum += weight_ * loss;
  if (sum < price) return;
  // The calls of one template may all reach their price in the same frame. Only one variant a frame
  // is added for losses that built up earlier, so that no request waits for them all.
  if (loss < price && std::exchange(addedForEarlierLosses_, true)) return;
  added_.insert(wanted);
  losses_.erase(wanted);
}

void VariantChooser::countLosses(const PatchVariant& call, double pixels) {
  const ShaderVariant own = ownVariantOf(call);
  if (isAvailable(own)) return;
  if (call.program.filter == Filter::Blur) {  // No general shader can draw it.
    added_.insert(sharedVariantFor(call));
    return;
  }
  const SharedVariant* quickest = quickestShared(call);
  OFFSTAGE_ASSERT(quickest != nullptr);
  const SharedVariant* available = quickestAvailable(call);
  const double loss = available != nullptr ? lossIn(*available, call)
                                           : std::max(quickest->loss, kLossOfGeneralShader);
  if (quickest == available || quickest->variant.shader.general) {
    return addLoss(own, loss * pixels, kPriceOfOwn);
  }
  addLoss(own, lossIn(*quickest, call) * pixels, kPriceOfOwn);
  if (!isAvailable(own)) addLoss(quickest->variant, loss * pixels, kPriceOfShared);
}

// Adds one variant for all the calls on a kind of target that no available one can draw.
void VariantChooser::addForUncoveredCalls(const CallLoads& loads, bool onFrame) {
  std::vector<PatchVariant> uncovered;
  for (const auto& [call, pixels] : loads) {
    const bool isCovered = isAvailable(ownVariantOf(call)) || quickestAvailable(call) != nullptr;
    if (call.onFrame == onFrame && !isCovered) uncovered.push_back(call);
  }
  if (uncovered.empty()) return;
  const SharedVariant* shared = firstSharedVariant([&](const ShaderVariant& variant) {
    return std::ranges::all_of(uncovered, [&](const auto& call) { return variant.canDraw(call); });
  });
  OFFSTAGE_ASSERT(shared != nullptr);
  if (shared->variant.shader.general && uncovered.size() <= smallShadersLeft_) {
    smallShadersLeft_ -= uncovered.size();
    for (const PatchVariant& call : uncovered) added_.insert(ownVariantOf(call));
  } else {
    added_.insert(shared->variant);
  }
}

std::map<PatchVariant, ShaderVariant> VariantChooser::choose(const CallLoads& loads) {
  constexpr size_t kMostRemembered = 1024;
  if (losses_.size() > kMostRemembered) losses_.clear();
  if (framesSeen_.size() > kMostRemembered) framesSeen_.clear();
  int& timesSeen = framesSeen_[hashOfKinds(loads)];
  weight_ = timesSeen = std::min(timesSeen + 1, kMostWeight);
  added_.clear();
  addedForEarlierLosses_ = false;
  for (const auto& [call, pixels] : loads) countLosses(call, pixels);
  for (const bool onFrame : {false, true}) addForUncoveredCalls(loads, onFrame);

  std::map<PatchVariant, ShaderVariant> chosen;
  for (const auto& [call, pixels] : loads) {
    const ShaderVariant own = ownVariantOf(call);
    chosen.emplace(call, isAvailable(own) ? own : quickestAvailable(call)->variant);
  }
  return chosen;
}

}  // namespace offstage::renderer
