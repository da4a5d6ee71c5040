#include "renderer/pack/sheet/cutout.hpp"

#include <cstring>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

#include "protocol/base/assert.hpp"
#include "protocol/base/limits.hpp"

namespace offstage::renderer {
namespace {

PixelRect visibleBounds(const StraightImage& image) {
  PixelRect bounds;
  for (int y = 0; y < image.height; ++y) {
    int left = 0;
    int right = image.width;
    while (left < right && image.at(left, y)[3] == 0) ++left;
    while (left < right && image.at(right - 1, y)[3] == 0) --right;
    bounds = bounds.united({left, y, right, y + 1});
  }
  return bounds.empty() ? PixelRect{0, 0, 1, 1} : bounds;
}

// Where surfaces share a pixel, their mean normal is too short, and would be lit as a dark line.
std::array<uint8_t, 3> unitNormal(const uint8_t* pixel) {
  constexpr double kMiddle = 127.5;
  constexpr double kRounding = 1;
  const glm::dvec3 way = glm::dvec3(pixel[0], pixel[1], pixel[2]) - kMiddle;
  const double length = glm::length(way);
  if (pixel[3] == 0 || length < 2 * kRounding) return kFlatNormal;
  // A faint pixel was rounded coarsely, and that must not put bumps into a flat shadow.
  const auto isFlat = [&](int axis) {
    return std::abs(pixel[axis] - kFlatNormal[axis]) < 255 / pixel[3];
  };
  if (isFlat(0) && isFlat(1)) return kFlatNormal;
  if (std::abs(length - kMiddle) <= kRounding) return {pixel[0], pixel[1], pixel[2]};
  const auto level = [&](int axis) {
    return static_cast<uint8_t>(std::lround(kMiddle + kMiddle * way[axis] / length));
  };
  return {level(0), level(1), level(2)};
}

}  // namespace

Cutout cutOut(const StraightImage& image, bool trim) {
  OFFSTAGE_ASSERT(image.width > 0 && image.height > 0);  // A blank one still gives a pixel.
  const PixelRect kept = trim ? visibleBounds(image) : image.bounds();
  Cutout cutout{image.size(), kept.left, kept.top, StraightImage(sizeOf(kept))};
  for (int y = 0; y < kept.height(); ++y) {
    const uint8_t* from = image.at(kept.left, kept.top + y);
    uint8_t* to = cutout.pixels.row(y);
    for (int x = 0; x < kept.width(); ++x, from += 4, to += 4) {
      if (from[3] != 0) std::memcpy(to, from, 4);
    }
  }
  return cutout;
}

void addNormals(Cutout& cutout, const StraightImage& normals) {
  OFFSTAGE_ASSERT(normals.size() == cutout.source);
  StraightImage kept(cutout.pixels.size());
  bool flat = true;
  for (int y = 0; y < kept.height; ++y) {
    for (int x = 0; x < kept.width; ++x) {
      const uint8_t alpha = cutout.pixels.at(x, y)[3];
      if (alpha == 0) continue;
      const std::array<uint8_t, 3> normal = unitNormal(normals.at(cutout.left + x, cutout.top + y));
      std::ranges::copy(normal, kept.at(x, y));
      kept.at(x, y)[3] = alpha;
      flat = flat && normal == kFlatNormal;
    }
  }
  if (!flat) cutout.normals = std::move(kept);
}

PixelSize scaledSize(Size size, double factor) {
  const auto side = [&](double length) {
    return static_cast<int>(std::clamp(std::round(length * factor), 1.0, kLargestNumber));
  };
  return {side(size.width), side(size.height)};
}

}  // namespace offstage::renderer
