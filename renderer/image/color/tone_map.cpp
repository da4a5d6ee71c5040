#include "renderer/image/color/tone_map.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/vec2.hpp>
#include <numbers>

#include "renderer/image/color/color_spaces.hpp"

namespace offstage::renderer {

ToneMap::ToneMap(double peakNits) {
  constexpr double kUsualPeak = 1000 / kReferenceWhiteNits;
  constexpr double kHighestPeak = 64;
  constexpr double kShareOfTangent = 0.65;
  constexpr int kPoints = 8;
  const double peak =
      peakNits > 0 ? std::clamp(peakNits / kReferenceWhiteNits, 1.0, kHighestPeak) : kUsualPeak;
  if (peak == 1) return;
  const double white = 1 - 0.5 * std::min(std::log(peak) / std::log(kUsualPeak), 1.0);
  gainOfWhite_ = static_cast<float>(white);
  // The points lie on a quadratic Bézier curve of light out against light in.
  const glm::dvec2 start(1, white);
  const glm::dvec2 middle = glm::mix(start, start / white, kShareOfTangent);
  const glm::dvec2 end(peak, 1);
  for (int i = 0; i < kPoints; ++i) {
    const double t = i / (kPoints - 1.0);
    const glm::dvec2 from = glm::mix(start, middle, t);
    const glm::dvec2 to = glm::mix(middle, end, t);
    const glm::dvec2 at = glm::mix(from, to, t);
    const double rise = (to.y - from.y) / (to.x - from.x);
    points_.push_back({static_cast<float>(at.x), static_cast<float>(std::log2(at.y / at.x)),
                       static_cast<float>((rise / at.y - 1 / at.x) / std::numbers::ln2)});
  }
}

float ToneMap::gainAt(float light) const {
  if (light <= 1 || points_.empty()) return gainOfWhite_;
  const auto next = std::ranges::upper_bound(points_, light, {}, &Point::light);
  if (next == points_.end()) return 1 / light;
  // A cubic Hermite spline joins them.
  const Point& last = next[-1];
  const float width = next->light - last.light;
  const float t = (light - last.light) / width;
  const float bend = width * t * (1 - t) * ((1 - t) * last.slope - t * next->slope);
  return std::exp2(last.gain + t * t * (3 - 2 * t) * (next->gain - last.gain) + bend);
}

}  // namespace offstage::renderer
