#include "renderer/canvas/stamp.hpp"

#include <cstring>

namespace offstage::renderer {
namespace {

constexpr int kTileSide = 32;
constexpr double kLargestWholeStamp = 160 * 160;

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

void addRun(Stamp& stamp, const Mask& mask, const PixelRect& window, const PixelRect& run,
            Tile kind) {
  const PixelRect bounds = run.moved(window.left, window.top);
  if (kind == Tile::Solid) stamp.solid.push_back(bounds);
  if (kind != Tile::Edge) return;
  Mask piece(sizeOf(run));
  for (int y = 0; y < piece.height; ++y) {
    std::memcpy(piece.row(y), mask.at(run.left, run.top + y), piece.stride());
  }
  stamp.pieces.push_back({bounds, std::move(piece)});
}

}  // namespace

size_t Stamp::byteSize() const {
  size_t bytes = solid.size() * sizeof(PixelRect) + pieces.size() * sizeof(Piece);
  for (const Piece& piece : pieces) bytes += piece.mask.byteSize();
  return bytes;
}

Stamp makeStamp(const Figure& figure, const PixelRect& window) {
  Stamp stamp;
  if (window.empty()) return stamp;
  Mask mask = rasterize(figure, window);
  if (window.area() <= kLargestWholeStamp) {
    stamp.pieces.push_back({window, std::move(mask)});
    return stamp;
  }
  for (int top = 0; top < mask.height; top += kTileSide) {
    PixelRect run{0, top, 0, std::min(top + kTileSide, mask.height)};
    Tile runKind = Tile::Empty;
    while (run.right < mask.width) {
      const PixelRect tile{run.right, top, std::min(run.right + kTileSide, mask.width), run.bottom};
      const Tile kind = classifyTile(mask, tile);
      if (kind != runKind) {
        addRun(stamp, mask, window, run, runKind);
        run.left = tile.left;
        runKind = kind;
      }
      run.right = tile.right;
    }
    addRun(stamp, mask, window, run, runKind);
  }
  return stamp;
}

}  // namespace offstage::renderer
