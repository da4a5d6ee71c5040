#pragma once

#include <vector>

#include "protocol/base/geometry.hpp"

namespace offstage::renderer {

// Marks on square cells, whose corners are at multiples of their side. Rectangles are in pixels.
class CellGrid {
 public:
  CellGrid(const PixelRect& area, int side);

  // The cells that a rectangle touches, and those that it covers whole.
  PixelRect touchedBy(const PixelRect& rect) const;
  PixelRect coveredBy(const PixelRect& rect) const;

  const PixelRect& bounds() const { return bounds_; }

  // Marks the cells that `rect` touches.
  void mark(const PixelRect& rect);
  // The marked or the unmarked cells that `rect` touches, joined into few rectangles.
  std::vector<PixelRect> cellsIn(const PixelRect& rect, bool marked) const;

 private:
  PixelRect indicesOf(const PixelRect& rect) const;

  int side_;
  PixelRect bounds_;
  int columns_;
  std::vector<uint8_t> marks_;
};

// Multiplies a rectangle by `factor`, and rounds it outwards.
inline PixelRect scaledOut(const PixelRect& rect, double factor) {
  return roundOut(Affine::scaling(factor, factor).boundsOf(toRect(rect)));
}

}  // namespace offstage::renderer
