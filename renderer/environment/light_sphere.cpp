#include "renderer/environment/light_sphere.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

namespace offstage::renderer {
namespace {

// Takes a place just outside the square to the one inside that lies over the fold.
template <typename Number>
void foldInside(Number& x, Number& y, Number side) {
  const auto fold = [side](Number& across, Number& along) {
    if (across >= 0 && across <= side) return;
    across = across < 0 ? -across : 2 * side - across;
    along = side - along;
  };
  fold(x, y);
  fold(y, x);
}

glm::vec3 pointOnOctahedron(float x, float y, int cells) {
  const float u = 2 * x / cells - 1;
  const float v = 2 * y / cells - 1;
  const float height = 1 - std::abs(u) - std::abs(v);
  const float below = std::max(-height, 0.F);
  return {u - std::copysign(below, u), height, v - std::copysign(below, v)};
}

// Over the cells round a texel. Its own point would count too little on the octahedron's edges.
float solidAngleAt(int texelX, int texelY, int cells) {
  float sum = 0;
  for (const float down : {-1.F / 3, 1.F / 3}) {
    for (const float across : {-1.F / 3, 1.F / 3}) {
      float x = texelX + across;
      float y = texelY + down;
      foldInside<float>(x, y, cells);
      const float distance = glm::length(pointOnOctahedron(x, y, cells));
      sum += 1 / (distance * distance * distance);
    }
  }
  return sum;
}

}  // namespace

glm::vec3 LightSphere::directionAt(float x, float y, int cells) {
  foldInside<float>(x, y, cells);
  return glm::normalize(pointOnOctahedron(x, y, cells));
}

float LightSphere::weightAt(int x, int y) const {
  const auto share = [&](int i) { return i == 0 || i == cells_ ? 0.5F : 1.F; };
  return share(x) * share(y) * solidAngleAt(x, y, cells_);
}

glm::vec3 LightSphere::towards(const glm::vec3& direction) const {
  const glm::vec3 point =
      direction / (std::abs(direction.x) + std::abs(direction.y) + std::abs(direction.z));
  const float below = std::max(-point.y, 0.F);
  const float x = (point.x + std::copysign(below, point.x) + 1) * cells_ / 2;
  const float y = (point.z + std::copysign(below, point.z) + 1) * cells_ / 2;
  const int left = std::clamp(static_cast<int>(x), 0, cells_ - 1);
  const int top = std::clamp(static_cast<int>(y), 0, cells_ - 1);
  return between(between(at(left, top), at(left + 1, top), x - left),
                 between(at(left, top + 1), at(left + 1, top + 1), x - left), y - top);
}

LightSphere LightSphere::halved() const {
  const LightSphere angles(cells_,
                           [&](int x, int y) { return glm::vec3(solidAngleAt(x, y, cells_)); });
  return {cells_ / 2, [&](int halfX, int halfY) {
            glm::vec3 sum(0);
            float total = 0;
            for (int i = 0; i < 9; ++i) {
              int x = 2 * halfX + i % 3 - 1;
              int y = 2 * halfY + i / 3 - 1;
              foldInside(x, y, cells_);
              const int tent = (i % 3 == 1 ? 2 : 1) * (i / 3 == 1 ? 2 : 1);
              const float weight = tent * angles.at(x, y).x;
              sum += weight * at(x, y);
              total += weight;
            }
            return sum / total;
          }};
}

}  // namespace offstage::renderer
