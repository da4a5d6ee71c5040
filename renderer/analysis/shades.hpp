#pragma once

#include <glm/vec2.hpp>
#include <glm/vec4.hpp>
#include <vector>

#include "renderer/image/bitmap.hpp"

namespace offstage::renderer {

// Oklab's lightness, its a and b doubled, and half the alpha, of a colour over middle grey. The
// distance between two is how much one stands out from the other.
using Shade = glm::vec4;

struct ShadeGrid {
  PixelSize size;
  std::vector<Shade> shades;  // By rows.
};

ShadeGrid shadesOf(const PremultipliedImage& picture);
// The mean of each 2×2.
ShadeGrid halved(const ShadeGrid& grid);

// The cells that have nearly one shade. All but `share` are means over them.
struct ShadeGroup {
  float share = 0;  // Of all cells.
  Shade shade{};
  glm::vec2 place{};  // From 0 to 1 each way.
  glm::vec2 squaredPlace{};
};

struct ShadeGroups {
  std::vector<ShadeGroup> groups;
  std::vector<int> groupOfCell;
};

ShadeGroups groupShades(const ShadeGrid& grid);

}  // namespace offstage::renderer
