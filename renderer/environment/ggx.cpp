#include "renderer/environment/ggx.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "renderer/image/ops/vectorized.hpp"

namespace offstage::renderer {
namespace {

// A lobe with no more cells than this is summed over the whole sphere, which leaves no noise.
constexpr int kSummedCells = 64;

// The normal of a facet, of `count` that stand for those of a surface that faces +z.
glm::vec3 facetNormal(int index, int count, float alpha) {
  constexpr double kGoldenAngle = 2.399963229728653;
  const float part = (index + 0.5F) / count;
  const float cosineSquared = (1 - part) / (1 + (alpha * alpha - 1) * part);
  const float sine = std::sqrt(1 - cosineSquared);
  // In doubles, so that what differs between C libraries is rounded away.
  return {sine * static_cast<float>(std::cos(index * kGoldenAngle)),
          sine * static_cast<float>(std::sin(index * kGoldenAngle)), std::sqrt(cosineSquared)};
}

// A direction of a lobe round +z, and the sphere whose texels are as large as its share of that.
struct LobeSample {
  glm::vec3 direction;
  const LightSphere* sphere;
};

std::vector<LobeSample> lobeSamples(std::span<const LightSphere> pyramid, float alpha, int count) {
  std::vector<LobeSample> samples;
  for (int i = 0; i < count; ++i) {
    const glm::vec3 facet = facetNormal(i, count, alpha);
    const glm::vec3 direction = 2 * facet.z * facet - glm::vec3(0, 0, 1);
    if (direction.z <= 0) continue;
    const float spread = facet.z * facet.z * (alpha * alpha - 1) + 1;
    const float partOfSphere = spread * spread / (alpha * alpha * count);
    const LightSphere* sphere = pyramid.data();
    while (sphere != &pyramid.back() && partOfSphere * sphere->cells() * sphere->cells() > 2) {
      ++sphere;
    }
    samples.push_back({direction, sphere});
  }
  return samples;
}

LightSphere sampledLobes(std::span<const LightSphere> pyramid, float alpha, int cells) {
  constexpr int kSamplesInAll = 1 << 20;
  const auto samples = lobeSamples(pyramid, alpha, kSamplesInAll / (cells * cells));
  float total = 0;
  for (const LobeSample& sample : samples) total += sample.direction.z;
  return {cells, [&](int x, int y) {
            const glm::vec3 normal = LightSphere::directionAt(x, y, cells);
            const glm::vec3 across = std::abs(normal.y) < 1
                                         ? glm::normalize(glm::vec3(normal.z, 0, -normal.x))
                                         : glm::vec3(1, 0, 0);
            const glm::vec3 up = glm::cross(normal, across);
            glm::vec3 sum(0);
            for (const auto& [way, sphere] : samples) {
              sum += way.z * sphere->towards(way.x * across + way.y * up + way.z * normal);
            }
            return sum / total;
          }};
}

constexpr int kLanes = 8;
using Lanes = float __attribute__((vector_size(kLanes * sizeof(float))));

// The directions, weights and light of several texels.
struct alignas(sizeof(Lanes)) TexelLanes {
  Lanes x, y, z, weight, red, green, blue;
};

std::vector<TexelLanes> lanesOf(const LightSphere& sphere) {
  const int side = sphere.cells() + 1;
  std::vector<TexelLanes> all((side * side + kLanes - 1) / kLanes);
  for (int i = 0; i < side * side; ++i) {
    const int x = i % side;
    const int y = i / side;
    const glm::vec3 way = LightSphere::directionAt(x, y, sphere.cells());
    const glm::vec3& light = sphere.at(x, y);
    TexelLanes& lanes = all[i / kLanes];
    const int lane = i % kLanes;
    lanes.x[lane] = way.x;
    lanes.y[lane] = way.y;
    lanes.z[lane] = way.z;
    lanes.weight[lane] = sphere.weightAt(x, y);
    lanes.red[lane] = light.r;
    lanes.green[lane] = light.g;
    lanes.blue[lane] = light.b;
  }
  return all;
}

OFFSTAGE_VECTORIZED glm::vec3 summedLobe(std::span<const TexelLanes> texels, glm::vec3 normal,
                                         float alpha) {
  const float slope = (alpha * alpha - 1) / 2;
  const Lanes zero{};
  TexelLanes sum{};
  for (const TexelLanes& each : texels) {
    const Lanes cosine = each.x * normal.x + each.y * normal.y + each.z * normal.z;
    const Lanes spread = (cosine + 1) * slope + 1;
    const Lanes weight = (cosine > zero ? cosine : zero) * each.weight / (spread * spread);
    sum.weight += weight;
    sum.red += weight * each.red;
    sum.green += weight * each.green;
    sum.blue += weight * each.blue;
  }
  glm::vec3 light(0);
  float total = 0;
  for (int lane = 0; lane < kLanes; ++lane) {
    light += glm::vec3(sum.red[lane], sum.green[lane], sum.blue[lane]);
    total += sum.weight[lane];
  }
  return light / total;
}

}  // namespace

LightSphere blurredForRoughness(std::span<const LightSphere> pyramid, float roughness, int cells) {
  const float alpha = roughness * roughness;
  if (cells > kSummedCells) return sampledLobes(pyramid, alpha, cells);
  const int sourceCells = roughness < 0.55F ? kSummedCells : kSummedCells / 2;
  const std::vector<TexelLanes> texels =
      lanesOf(*std::ranges::find(pyramid, sourceCells, &LightSphere::cells));
  return {cells, [&](int x, int y) {
            return summedLobe(texels, LightSphere::directionAt(x, y, cells), alpha);
          }};
}

std::vector<glm::vec2> reflectanceTerms(float roughness, int steps) {
  constexpr int kFacets = 512;
  const float alpha = roughness * roughness;
  const auto stretch = [&](float cosine) {
    return std::sqrt(cosine * cosine * (1 - alpha * alpha) + alpha * alpha);
  };
  std::vector<glm::vec2> terms(steps + 1, glm::vec2(0));
  for (int i = 0; i < kFacets; ++i) {
    const glm::vec3 facet = facetNormal(i, kFacets, alpha);
    for (int step = 0; step <= steps; ++step) {
      const float facing = std::max(1.F * step / steps, 0.005F);
      const float onFacet = std::sqrt(1 - facing * facing) * facet.x + facing * facet.z;
      const float lit = 2 * onFacet * facet.z - facing;
      if (lit <= 0) continue;
      // Smith's height-correlated visibility, over the chance of this facet.
      const float seen =
          2 * lit * onFacet / (facet.z * (lit * stretch(facing) + facing * stretch(lit)));
      const float away = 1 - onFacet;
      const float fresnel = away * away * away * away * away;
      terms[step] += glm::vec2(1 - fresnel, fresnel) * (seen / kFacets);
    }
  }
  return terms;
}

}  // namespace offstage::renderer
