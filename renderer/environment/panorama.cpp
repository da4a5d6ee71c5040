#include "renderer/environment/panorama.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace offstage::renderer {
namespace {

// atan2 over a whole turn, within 2e-6. The C library's is slower, and its last bit can vary.
float turnsOf(float y, float x) {
  const float larger = std::max({std::abs(x), std::abs(y), 1e-20F});
  const float t = std::min(std::abs(x), std::abs(y)) / larger;
  const float s = t * t;
  const float radians =
      t * (0.999866F + s * (-0.3302995F + s * (0.180141F + s * (-0.085133F + s * 0.0208351F))));
  float turns = radians / (2 * std::numbers::pi_v<float>);
  if (std::abs(y) > std::abs(x)) turns = 0.25F - turns;
  if (x < 0) turns = 0.5F - turns;
  return std::copysign(turns, y);
}

glm::vec3 panoramaTowards(const Panorama& panorama, const glm::vec3& way) {
  const auto [width, height] = panorama.size;
  const float level = std::sqrt(way.x * way.x + way.z * way.z);
  // A whole turn is added, so that x is never negative.
  const float x = (turnsOf(way.z, way.x) + 1.5F) * width - 0.5F;
  const float y = std::clamp(2 * turnsOf(level, way.y) * height - 0.5F, 0.F, height - 1.F);
  const auto left = static_cast<int>(x);
  const auto top = static_cast<int>(y);
  const auto inRow = [&](int row) {
    const glm::vec3* pixels = &panorama.pixels[static_cast<size_t>(row) * panorama.size.width];
    return between(pixels[left % panorama.size.width], pixels[(left + 1) % panorama.size.width],
                   x - left);
  };
  return between(inRow(top), inRow(std::min(top + 1, height - 1)), y - top);
}

}  // namespace

// Four samples a texel, so that a sun of one pixel is not missed.
LightSphere sphereOf(const Panorama& panorama, int cells) {
  return {cells, [&](int x, int y) {
            glm::vec3 sum(0);
            for (const float down : {-0.25F, 0.25F}) {
              for (const float across : {-0.25F, 0.25F}) {
                sum += panoramaTowards(panorama,
                                       LightSphere::directionAt(x + across, y + down, cells));
              }
            }
            return sum / 4.F;
          }};
}

}  // namespace offstage::renderer
