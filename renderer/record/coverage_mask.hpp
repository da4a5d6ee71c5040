#pragma once

#include <vector>

#include "renderer/image/bitmap.hpp"
#include "renderer/path/rasterizer.hpp"

namespace offstage::renderer {

// A shape's coverage. Of a large shape only the edges are kept as pixels.
struct CoverageMask {
  struct Piece {
    PixelRect bounds;
    Mask mask;
  };

  std::vector<Piece> pieces;
  std::vector<PixelRect> solid;  // Wholly covered.

  size_t byteSize() const;
};

CoverageMask makeCoverageMask(const Figure& figure, const PixelRect& window);

}  // namespace offstage::renderer
