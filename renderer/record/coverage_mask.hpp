#pragma once

#include <vector>

#include "renderer/record/strip_cutter.hpp"

namespace offstage::renderer {

// A shape's coverage. Of a large shape only the edges are kept as pixels.
struct CoverageMask {
  struct Piece {
    PixelRect bounds;
    int x = 0;  // Where its first pixel lies in `pixels`.
    int y = 0;
  };

  // One piece.
  static CoverageMask whole(const PixelRect& bounds, Mask mask) {
    return {std::move(mask), {{bounds}}, {}};
  }

  // All pieces are in one bitmap, because an upload costs as much as a quad.
  Mask pixels;
  std::vector<Piece> pieces;
  std::vector<PixelRect> solid;  // Wholly covered.

  PixelRect bounds() const;
  size_t byteSize() const;
};

// A figure in no more pixels than this is always one piece.
constexpr double kLargestUncutMask = 32 * 32;

// Rasterises figures into sparse strips. It keeps its buffers from one to the next.
class CoverageMaker {
 public:
  // Pieces start at multiples of kBlockSide, except at the window's sides.
  CoverageMask make(const Figure& figure, const PixelRect& window);

 private:
  void addStrip(CoverageMask& coverage, int left, int top, int height, const PixelRect& window);
  void addSolid(CoverageMask& coverage, const PixelRect& bounds);
  void addPiece(CoverageMask& coverage, PixelRect bounds, int left, int top);

  Rasterizer rasterizer_;
  StripCutter cutter_;
  Mask strip_;  // All zeros between strips.
  // The pieces so far, in rows that are each a strip high, and the next free place.
  Mask sheet_;
  int sheetX_ = 0;
  int sheetY_ = 0;
  // Indices of the solids that end at the top of this strip, and at its bottom. From the left.
  std::vector<size_t> solidsAbove_;
  std::vector<size_t> solidsHere_;
  double time_ = 0;  // To fill all that the mask has so far.
};

}  // namespace offstage::renderer
