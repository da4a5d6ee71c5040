#pragma once

#include <vector>

#include "renderer/queue/state.hpp"

namespace offstage::renderer {

// In linear light, as object3d.frag reads it.
struct Lighting {
  bool lit = false;
  std::array<float, 3> ambient{};
  // For each light: its colour and 1 over its range squared; its position and 1, or the way to it
  // and 0; its axis; and the cosines of its outer and inner angles.
  std::vector<std::array<Float4, 4>> lights;
};

}  // namespace offstage::renderer
