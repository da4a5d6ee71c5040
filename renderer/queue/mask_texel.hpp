#pragma once

#include "renderer/queue/state.hpp"

namespace offstage::renderer {

// The constant of a mask scales a pixel by 1 or 0, and moves it to a texel of the page.
inline int maskTexel(const Float4& map, int axis, int pixel) {
  return static_cast<int>((static_cast<float>(pixel) + 0.5F) * map[axis] + map[2 + axis]);
}

}  // namespace offstage::renderer
