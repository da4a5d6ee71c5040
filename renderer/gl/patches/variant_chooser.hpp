#pragma once

#include <functional>
#include <map>
#include <set>

#include "renderer/gl/patches/shared_variants.hpp"

namespace offstage::renderer {

// Each kind of call in a frame, and the pixels that it draws.
using CallLoads = std::map<PatchVariant, double>;

// The quickest shared variant that can draw the call, or else its own.
ShaderVariant sharedVariantFor(const PatchVariant& call);

// Decides what llvmpipe compiles. A call takes the quickest variant that is available. A quicker
// one is added only once the calls that went without it have lost about as long as it takes to
// compile.
class VariantChooser {
 public:
  // What adding a variant costs, counted as pixels drawn at a SharedVariant::loss of 1. A shared
  // one is cheaper, because it is most likely in Mesa's disk cache, and a command has none of them
  // yet.
  static constexpr double kPriceOfOwn = 500'000;
  static constexpr double kPriceOfShared = 150'000;

  // A frame with the same kinds of call as earlier ones is most likely of a template that will go
  // on coming. So its losses count once for each time that it has come, up to this.
  static constexpr int kMostWeight = 8;

  explicit VariantChooser(std::function<bool(const ShaderVariant&)> isCompiled)
      : isCompiled_(std::move(isCompiled)) {}

  // The caller compiles those of the result that it lacks.
  std::map<PatchVariant, ShaderVariant> choose(const CallLoads& loads);

 private:
  bool isAvailable(const ShaderVariant& variant) const;
  const SharedVariant* quickestAvailable(const PatchVariant& call) const;
  void countLosses(const PatchVariant& call, double pixels);
  void addLoss(const ShaderVariant& wanted, double loss, double price);
  void addForUncoveredCalls(const CallLoads& loads, bool onFrame);

  std::function<bool(const ShaderVariant&)> isCompiled_;
  std::map<ShaderVariant, double> losses_;
  std::map<uint64_t, int> framesSeen_;  // By a hash of their kinds of call.
  // A general shader takes as long to compile as this many small ones, which may be all that a
  // command needs.
  size_t smallShadersLeft_ = 2;
  // Of the current frame.
  std::set<ShaderVariant> added_;
  int weight_ = 1;
  bool addedForEarlierLosses_ = false;
};

}  // namespace offstage::renderer
