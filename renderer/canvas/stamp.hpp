#pragma once

#include <vector>

#include "renderer/image/bitmap.hpp"
#include "renderer/path/rasterizer.hpp"

namespace offstage::renderer {

// A shape's coverage. Of a large shape only the edges are kept as pixels.
struct Stamp {
  struct Piece {
    PixelRect bounds;
    Mask mask;
  };

  std::vector<Piece> pieces;
  std::vector<PixelRect> solid;

  size_t byteSize() const;
};

Stamp makeStamp(const Figure& figure, const PixelRect& window);

}  // namespace offstage::renderer
