#pragma once

#include <array>

#include "protocol/base/geometry.hpp"

namespace offstage::renderer {

// What `all` has above, to the left of, to the right of and below `hole`. Some may be empty.
inline std::array<PixelRect, 4> partsAround(const PixelRect& hole, const PixelRect& all) {
  return {PixelRect{all.left, all.top, all.right, hole.top},
          PixelRect{all.left, hole.top, hole.left, hole.bottom},
          PixelRect{hole.right, hole.top, all.right, hole.bottom},
          PixelRect{all.left, hole.bottom, all.right, all.bottom}};
}

}  // namespace offstage::renderer
