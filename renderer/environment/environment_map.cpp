#include "renderer/environment/environment_map.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "protocol/base/assert.hpp"
#include "renderer/environment/ggx.hpp"

namespace offstage::renderer {
namespace {

constexpr int cellsOfLevel(int level) {
  return std::max(EnvironmentMap::kMostCells >> level, EnvironmentMap::kFewestCells);
}

constexpr int leftOfLevel(int level) {
  return level == 0 ? 0 : leftOfLevel(level - 1) + cellsOfLevel(level - 1) + 1;
}

// Three mantissas of 9 bits, and the exponent that they share.
uint32_t packedLight(const glm::vec3& light) {
  constexpr float kBrightest = 65408;
  constexpr int kFloatBias = 127;
  const float peak = std::min(std::max({light.r, light.g, light.b, 0x1p-16F}), kBrightest);
  // The factor takes a peak that would round up to 512 on to the next exponent.
  const int exponent =
      static_cast<int>(std::bit_cast<uint32_t>(peak * (1 + 0x1p-10F)) >> 23) - kFloatBias + 1;
  const auto scale = std::bit_cast<float>(static_cast<uint32_t>(9 - exponent + kFloatBias) << 23);
  const auto mantissa = [&](float value) {
    return static_cast<uint32_t>(std::clamp(value * scale + 0.5F, 0.F, 511.F));
  };
  return mantissa(light.r) | mantissa(light.g) << 9 | mantissa(light.b) << 18 |
         static_cast<uint32_t>(exponent + 15) << 27;
}

void putLevel(EnvironmentMap& map, int level, const LightSphere& sphere) {
  for (int y = 0; y <= sphere.cells(); ++y) {
    uint32_t* row = &map.texels[y * map.size.width + leftOfLevel(level)];
    for (int x = 0; x <= sphere.cells(); ++x) row[x] = packedLight(sphere.at(x, y));
  }
}

void putReflectance(EnvironmentMap& map) {
  constexpr int kSteps = cellsOfLevel(EnvironmentMap::kLevels);
  for (int y = 0; y <= kSteps; ++y) {
    uint32_t* texel = &map.texels[y * map.size.width + leftOfLevel(EnvironmentMap::kLevels)];
    for (const glm::vec2& terms : reflectanceTerms(1.F * y / kSteps, kSteps)) {
      *texel++ = packedLight({terms.x, std::sqrt(terms.y), 0});
    }
  }
}

}  // namespace

EnvironmentMap makeEnvironmentMap(LightSphere sharp) {
  OFFSTAGE_ASSERT(sharp.cells() == EnvironmentMap::kMostCells);
  std::vector<LightSphere> pyramid;
  pyramid.push_back(std::move(sharp));
  while (pyramid.back().cells() > 8) pyramid.push_back(pyramid.back().halved());

  EnvironmentMap map{{leftOfLevel(EnvironmentMap::kLevels + 1), EnvironmentMap::kMostCells + 1}};
  map.texels.resize(map.size.area());
  putLevel(map, 0, pyramid.front());
  for (int level = 1; level < EnvironmentMap::kLevels; ++level) {
    const float roughness = level / (EnvironmentMap::kLevels - 1.F);
    putLevel(map, level, blurredForRoughness(pyramid, roughness, cellsOfLevel(level)));
  }
  putReflectance(map);
  map.content = digestOfVector(map.texels);
  return map;
}

}  // namespace offstage::renderer
