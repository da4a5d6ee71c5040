#pragma once

#include <array>
#include <cstring>
#include <glm/geometric.hpp>
#include <glm/vec4.hpp>
#include <vector>

#include "renderer/image/bitmap.hpp"

namespace offstage::renderer {

using Rgba8 = std::array<uint8_t, 4>;  // With straight alpha.

// Colour under alpha 0 is dropped, so that transparency is one colour.
inline Rgba8 visibleColorAt(const uint8_t* pixel) {
  Rgba8 color{};
  if (pixel[3] != 0) std::memcpy(color.data(), pixel, 4);
  return color;
}

// A colour in a space where distance is how different two colours look, over black and over white.
using PerceptualColor = glm::vec4;

PerceptualColor toPerceptual(Rgba8 color);
Rgba8 fromPerceptual(const PerceptualColor& color);

inline float squaredDistance(const PerceptualColor& a, const PerceptualColor& b) {
  return glm::dot(a - b, a - b);
}

// From 1 to 256 colours, in order of alpha.
class Palette {
 public:
  explicit Palette(std::vector<Rgba8> colors);

  const std::vector<Rgba8>& colors() const { return colors_; }

  // The search is quick if `guess` is close. With `opaque`, only opaque entries count.
  uint8_t nearest(const PerceptualColor& target, bool opaque, uint8_t guess) const;

  const PerceptualColor& perceptual(uint8_t index) const { return perceptual_[index]; }

 private:
  struct Neighbour {
    float squaredDistance;
    uint8_t index;
  };

  std::vector<Rgba8> colors_;
  std::vector<PerceptualColor> perceptual_;
  std::vector<std::vector<Neighbour>> neighbours_;  // Of each entry, the nearest first.
};

}  // namespace offstage::renderer
