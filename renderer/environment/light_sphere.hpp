#pragma once

#include <glm/vec3.hpp>
#include <vector>

namespace offstage::renderer {

// Unlike glm::mix(), this gives back a light exactly if both ends have it.
inline glm::vec3 between(const glm::vec3& a, const glm::vec3& b, float part) {
  return a + (b - a) * part;
}

// Linear light from every direction, on an octahedron that is unfolded into a square: +y is the
// middle, and -y the four corners. Texels lie on the corners of its cells, so the two sides of each
// fold hold the same directions, and filtering needs no border.
class LightSphere {
 public:
  // `lightAt` takes a texel's x and y, which directionAt() turns into a direction.
  template <typename LightAt>
  LightSphere(int cells, const LightAt& lightAt) : cells_(cells) {
    texels_.reserve(static_cast<size_t>(cells + 1) * (cells + 1));
    for (int y = 0; y <= cells; ++y) {
      for (int x = 0; x <= cells; ++x) texels_.push_back(lightAt(x, y));
    }
  }

  // A unit long. A place outside the square is folded back into it.
  static glm::vec3 directionAt(float x, float y, int cells);

  int cells() const { return cells_; }
  const glm::vec3& at(int x, int y) const { return texels_[y * (cells_ + 1) + x]; }
  // In proportion to the solid angle that a texel stands for.
  float weightAt(int x, int y) const;
  // Interpolated.
  glm::vec3 towards(const glm::vec3& direction) const;
  // With half as many cells each way, and the same light in all.
  LightSphere halved() const;

 private:
  int cells_;
  std::vector<glm::vec3> texels_;
};

}  // namespace offstage::renderer
