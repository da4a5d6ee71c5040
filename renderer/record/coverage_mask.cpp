#include "renderer/record/coverage_mask.hpp"

#include <cstring>

#include "protocol/base/assert.hpp"

namespace offstage::renderer {
namespace {

constexpr int kTileSide = 32;
constexpr double kLargestWholeMask = 160 * 160;

enum class Tile { Empty, Solid, Edge };

Tile classifyTile(const Mask& mask, const PixelRect& tile) {
  uint8_t any = 0;
  uint8_t all = 255;
  for (int y = tile.top; y < tile.bottom; ++y) {
    const uint8_t* row = mask.row(y);
    for (int x = tile.left; x < tile.right; ++x) {
      any |= row[x];
      all &= row[x];
    }
  }
  if (any == 0) return Tile::Empty;
  return all == 255 ? Tile::Solid : Tile::Edge;
}

void addRun(CoverageMask& coverage, const Mask& mask, const PixelRect& window, const PixelRect& run,
            Tile kind) {
  const PixelRect bounds = run.moved(window.left, window.top);
  if (kind == Tile::Solid) coverage.solid.push_back(bounds);
  if (kind != Tile::Edge) return;
  OFFSTAGE_ASSERT((PixelRect{0, 0, mask.width, mask.height}.contains(run)));
  Mask piece(sizeOf(run));
  for (int y = 0; y < piece.height; ++y) {
    std::memcpy(piece.row(y), mask.at(run.left, run.top + y), piece.stride());
  }
  coverage.pieces.push_back({bounds, std::move(piece)});
}

}  // namespace

size_t CoverageMask::byteSize() const {
  size_t bytes = solid.size() * sizeof(PixelRect) + pieces.size() * sizeof(Piece);
  for (const Piece& piece : pieces) bytes += piece.mask.byteSize();
  return bytes;
}

CoverageMask makeCoverageMask(const Figure& figure, const PixelRect& window) {
  CoverageMask coverage;
  if (window.empty()) return coverage;
  Mask mask = rasterize(figure, window);
  OFFSTAGE_ASSERT(mask.size() == sizeOf(window));
  if (window.area() <= kLargestWholeMask) {
    coverage.pieces.push_back({window, std::move(mask)});
    return coverage;
  }
  for (int top = 0; top < mask.height; top += kTileSide) {
    PixelRect run{0, top, 0, std::min(top + kTileSide, mask.height)};
    Tile runKind = Tile::Empty;
    while (run.right < mask.width) {
      const PixelRect tile{run.right, top, std::min(run.right + kTileSide, mask.width), run.bottom};
      const Tile kind = classifyTile(mask, tile);
      if (kind != runKind) {
        addRun(coverage, mask, window, run, runKind);
        run.left = tile.left;
        runKind = kind;
      }
      run.right = tile.right;
    }
    addRun(coverage, mask, window, run, runKind);
  }
  return coverage;
}

}  // namespace offstage::renderer
