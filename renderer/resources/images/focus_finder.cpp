#include "renderer/resources/images/focus_finder.hpp"

#include "renderer/analysis/smart_crop.hpp"

namespace offstage::renderer {

Vec2 FocusFinder::find(const Digest& name, const SourceImage& source, const Rect& crop,
                       Size shown) {
  constexpr double kWorkOfMap = 600'000;
  constexpr double kWorkOfWindow = 30'000;
  constexpr std::string_view kActivity = "finding a focus";
  if (std::min(shown.width, shown.height) > 1 - 1e-6) return {0.5, 0.5};
  const Digest mapKey = digestOf(name, crop);
  const Digest key = digestOf(mapKey, shown);
  if (const auto known = found_.find(key); known != found_.end()) return known->second;
  if (!maps_.contains(mapKey)) {
    const PixelSize size = saliencyInputSize({crop.width(), crop.height()});
    work_.chargeOnce(mapKey, kWorkOfMap + source.workToResample(crop, size), kActivity);
    maps_.emplace(mapKey, saliencyOf(source.resample(crop, size)));
  }
  work_.chargeOnce(key, kWorkOfWindow, kActivity);
  return found_[key] = bestFocus(maps_.at(mapKey), shown);
}

}  // namespace offstage::renderer
