#pragma once

#include <vector>

#include "renderer/path/rasterizer.hpp"
#include "renderer/record/mask_piece.hpp"
#include "renderer/record/strip_cutter.hpp"

namespace offstage::renderer {

PixelRect boundsOfParts(std::span<const MaskPiece> pieces, std::span<const PixelRect> solid);

// A shape's coverage. Of a large shape only the edges are kept as pixels.
struct CoverageMask {
  // One piece.
  static CoverageMask whole(const PixelRect& bounds, Mask mask) {
    return {std::move(mask), {{bounds}}, {}};
  }

  // All pieces are in one bitmap, because an upload costs as much as a quad.
  Mask pixels;
  std::vector<MaskPiece> pieces;
  std::vector<PixelRect> solid;  // Wholly covered.

  PixelRect bounds() const { return boundsOfParts(pieces, solid); }
  size_t byteSize() const;
};

// A figure in no more pixels than this is always one piece.
constexpr double kLargestUncutMask = 32 * 32;

// Rasterises figures into sparse strips. It keeps its buffers from one to the next.
class CoverageMaker {
 public:
  // Pieces start at multiples of kBlockSide, except at the window's sides. The mask lasts until the
  // next call.
  const CoverageMask& make(const Figure& figure, const PixelRect& window);

 private:
  // `area` is that of the blocks, and `whole` the part of it that is kept.
  void makeWhole(const BlockCoverage& blocks, const PixelRect& area, const PixelRect& whole);
  // While these work, the bounds in the mask are in blocks.
  void joinSolids(std::span<const StripCutter::Part> parts);
  PixelSize placePieces(std::span<const StripCutter::Part> parts, int rowLength);
  // Empty if the parts are quicker to fill than one masked rectangle.
  PixelRect boundsIfBetterWhole(PixelSize sheet, const PixelRect& window) const;
  void paintPieces(const BlockCoverage& blocks, Mask& sheet);

  Rasterizer rasterizer_;
  StripCutter cutter_;
  CoverageMask mask_;
  // Indices of the solids that end at the top of a strip, and at its bottom. From the left.
  std::vector<size_t> solidsAbove_;
  std::vector<size_t> solidsHere_;
  std::vector<size_t> placeOfColumn_;  // In the sheet, for the strip that is being painted.
};

}  // namespace offstage::renderer
