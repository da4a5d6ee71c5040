#include <gmock/gmock.h>

#include <glm/geometric.hpp>
#include <numbers>

#include "renderer/environment/environment_map.hpp"
#include "renderer/environment/ggx.hpp"
#include "renderer/environment/panorama.hpp"
#include "renderer/environment/studio.hpp"
#include "tests/namespaces.hpp"

namespace offstage {
namespace {

std::vector<LightSphere> pyramidOf(LightSphere sphere) {
  std::vector<LightSphere> pyramid{std::move(sphere)};
  while (pyramid.back().cells() > 8) pyramid.push_back(pyramid.back().halved());
  return pyramid;
}

TEST(Prefilter, APanoramaLiesRoundTheSphereWithPlusXInItsMiddle) {
  Panorama panorama{{64, 32}};
  for (int y = 0; y < 32; ++y) {
    for (int x = 0; x < 64; ++x) panorama.pixels.emplace_back(x + 0.5, y + 0.5, 0);
  }
  const LightSphere sphere = sphereOf(panorama, 64);
  for (const auto& [way, x, y] : {std::tuple{glm::vec3(1, 0, 0), 32, 16},
                                  {{0, 0, 1}, 48, 16},
                                  {{0, 1, -1}, 16, 8},
                                  {{0, -1, 1}, 48, 24}}) {
    EXPECT_NEAR(sphere.towards(way).r, x, 0.2);
    EXPECT_NEAR(sphere.towards(way).g, y, 0.2);
  }
}

// A source of solid angle w gives a matt surface w * cosine / pi of its light. Resampling so small
// a source is some percent out.
TEST(Prefilter, ASunOfOnePixelLightsAMattSurfaceByTheCosine) {
  constexpr double kPi = std::numbers::pi;
  for (const auto& [x, y] : {std::pair{300, 40}, {128, 128}, {255, 200}, {77, 91}}) {
    Panorama panorama{{512, 256}, std::vector(512 * 256, glm::vec3(0))};
    panorama.pixels[y * 512 + x] = glm::vec3(1e4);
    const double down = kPi * (y + 0.5) / 256;
    const double round = 2 * kPi * ((x + 0.5) / 512 - 0.5);
    const glm::vec3 sun(std::sin(down) * std::cos(round), std::cos(down),
                        std::sin(down) * std::sin(round));
    const double full = 1e4 * (kPi / 256) * (kPi / 256) * std::sin(down) / kPi;
    const LightSphere matt = blurredForRoughness(pyramidOf(sphereOf(panorama, 256)), 1, 32);
    for (const glm::vec3& normal : {sun, glm::normalize(sun + glm::vec3(0.3, 0, 0.8)), -sun}) {
      EXPECT_NEAR(matt.towards(normal).r / full, std::max(glm::dot(normal, sun), 0.F), 0.06);
    }
  }
}

TEST(Prefilter, SampledLobesAgreeWithSummedOnes) {
  const std::vector<LightSphere> pyramid = pyramidOf(studioSphere(128));
  const LightSphere sampled = blurredForRoughness(pyramid, 0.25F, 128);
  const LightSphere summed = blurredForRoughness(pyramid, 0.25F, 64);
  double difference = 0;
  double light = 0;
  for (int i = 0; i < 64 * 64; ++i) {
    difference += std::abs(sampled.at(i % 64 * 2, i / 64 * 2).r - summed.at(i % 64, i / 64).r);
    light += summed.at(i % 64, i / 64).r;
  }
  EXPECT_LT(difference / light, 0.06);
}

TEST(Prefilter, ReflectanceIsSchlicksOnAMirrorAndHasItsClosedFormWhenFullyRough) {
  const glm::vec2 mirror = reflectanceTerms(0, 4)[1];
  EXPECT_NEAR(mirror.y, std::pow(0.75, 5), 1e-4);
  EXPECT_NEAR(mirror.x + mirror.y, 1, 1e-4);
  const glm::vec2 rough = reflectanceTerms(1, 4)[4];
  EXPECT_NEAR(rough.x + rough.y, 1 - std::numbers::ln2, 2e-3);
}

// Goldens depend on it. It has to hold on every processor and with every compiler.
TEST(Prefilter, TheStudioHasTheSameBitsEverywhere) {
  EXPECT_EQ(makeEnvironmentMap(studioSphere(EnvironmentMap::kMostCells)).content.low,
            9098318946598370581U);
}

}  // namespace
}  // namespace offstage
