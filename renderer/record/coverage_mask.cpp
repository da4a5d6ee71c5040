#include "renderer/record/coverage_mask.hpp"

#include "protocol/base/assert.hpp"

namespace offstage::renderer {
namespace {

// Several sheets of this width share a shelf of the atlas.
constexpr int kUsualSheetWidth = 1024;

int stripTopOf(int row) { return roundDownTo(kBlocksInStrip, row); }

PixelRect pixelsOfBlocks(const PixelRect& blocks) {
  return {blocks.left * kBlockSide, blocks.top * kBlockSide, blocks.right * kBlockSide,
          blocks.bottom * kBlockSide};
}

}  // namespace

PixelRect boundsOfParts(std::span<const MaskPiece> pieces, std::span<const PixelRect> solid) {
  PixelRect all;
  for (const MaskPiece& piece : pieces) all = all.united(piece.bounds);
  for (const PixelRect& rect : solid) all = all.united(rect);
  return all;
}

size_t CoverageMask::byteSize() const {
  return pixels.byteSize() + solid.size() * sizeof(PixelRect) + pieces.size() * sizeof(MaskPiece);
}

const CoverageMask& CoverageMaker::make(const Figure& figure, const PixelRect& window) {
  if (window.empty()) return mask_ = {};
  if (window.area() <= kLargestUncutMask) {
    makeWhole(rasterizer_.cover(figure, window), window, window);
    return mask_;
  }
  const PixelRect area{roundDownTo(kBlockSide, window.left), roundDownTo(kBlockSide, window.top),
                       roundUpTo(kBlockSide, window.right), roundUpTo(kBlockSide, window.bottom)};
  const BlockCoverage& blocks = rasterizer_.cover(figure, area);
  const std::span<const StripCutter::Part> parts = cutter_.cut(blocks);
  joinSolids(parts);
  const PixelSize sheet =
      placePieces(parts, std::max(kUsualSheetWidth, window.width()) / kBlockSide);

  if (const PixelRect whole = boundsIfBetterWhole(sheet, window); !whole.empty()) {
    const PixelRect seen = pixelsOfBlocks(whole).moved(area.left, area.top).intersected(window);
    makeWhole(blocks, area, seen);
    return mask_;
  }

  clearMask(mask_.pixels, sheet);
  paintPieces(blocks, mask_.pixels);
  for (MaskPiece& piece : mask_.pieces) {
    const PixelRect all = pixelsOfBlocks(piece.bounds).moved(area.left, area.top);
    const PixelRect seen = all.intersected(window);
    piece = {seen, piece.x + seen.left - all.left, piece.y + seen.top - all.top};
  }
  for (PixelRect& solid : mask_.solid) {
    solid = pixelsOfBlocks(solid).moved(area.left, area.top).intersected(window);
  }
  return mask_;
}

void CoverageMaker::makeWhole(const BlockCoverage& blocks, const PixelRect& area,
                              const PixelRect& whole) {
  blocks.paint(whole.moved(-area.left, -area.top), mask_.pixels);
  mask_.pieces.assign(1, {whole});
  mask_.solid.clear();
}

PixelRect CoverageMaker::boundsIfBetterWhole(PixelSize sheet, const PixelRect& window) const {
  if (mask_.pieces.empty()) return {};
  PixelRect whole = mask_.pieces.front().bounds;
  int64_t time = 0;
  const auto add = [&](const PixelRect& part, int blockTime) {
    whole = {std::min(whole.left, part.left), std::min(whole.top, part.top),
             std::max(whole.right, part.right), std::max(whole.bottom, part.bottom)};
    time += kQuadTime + sizeOf(part).area() * blockTime;
  };
  for (const MaskPiece& piece : mask_.pieces) add(piece.bounds, kMaskedBlockTime);
  for (const PixelRect& solid : mask_.solid) add(solid, kSolidBlockTime);
  const bool quicker = kQuadTime + sizeOf(whole).area() * kMaskedBlockTime <= time;
  const bool sheetFitsTexture = sheet.height <= std::max(window.height(), kUsualSheetWidth);
  return quicker || !sheetFitsTexture ? whole : PixelRect{};
}

// A solid that continues the one above it needs no quad of its own.
void CoverageMaker::joinSolids(std::span<const StripCutter::Part> parts) {
  mask_.solid.clear();
  solidsHere_.clear();
  int top = -1;
  size_t above = 0;
  for (const auto& [blocks, solid] : parts) {
    if (!solid) continue;
    if (blocks.top != top) {
      top = blocks.top;
      std::swap(solidsAbove_, solidsHere_);
      solidsHere_.clear();
      above = 0;
    }
    while (above < solidsAbove_.size() && mask_.solid[solidsAbove_[above]].left < blocks.left)
      ++above;
    PixelRect* upper = above < solidsAbove_.size() ? &mask_.solid[solidsAbove_[above]] : nullptr;
    if (upper != nullptr && *upper == PixelRect{blocks.left, upper->top, blocks.right, top}) {
      upper->bottom = blocks.bottom;
      solidsHere_.push_back(solidsAbove_[above]);
    } else {
      solidsHere_.push_back(mask_.solid.size());
      mask_.solid.push_back(blocks);
    }
  }
}

// The sheet's rows are each a strip high. A piece that passes the end of one goes on in the next.
PixelSize CoverageMaker::placePieces(std::span<const StripCutter::Part> parts, int rowLength) {
  mask_.pieces.clear();
  int x = 0;
  int y = 0;
  for (const auto& [blocks, solid] : parts) {
    for (int left = solid ? blocks.right : blocks.left; left < blocks.right;) {
      if (x == rowLength) {
        x = 0;
        y += kStripHeight;
      }
      const int width = std::min(blocks.right - left, rowLength - x);
      MaskPiece& piece = mask_.pieces.emplace_back();
      piece.bounds = {left, blocks.top, left + width, blocks.bottom};
      piece.x = x * kBlockSide;
      piece.y = y + (blocks.top - stripTopOf(blocks.top)) * kBlockSide;
      left += width;
      x += width;
    }
  }
  if (mask_.pieces.empty()) return {};
  return {(y == 0 ? x : rowLength) * kBlockSide, y + kStripHeight};
}

void CoverageMaker::paintPieces(const BlockCoverage& blocks, Mask& sheet) {
  constexpr int kColumnsAtOnce = 8;
  uint8_t* const pixels = sheet.bytes.data();
  const size_t stride = sheet.stride();
  size_t* const places = withRoomFor(blocks.columns() + kColumnsAtOnce, placeOfColumn_);
  const std::span<const BlockCoverage::Block> partial = blocks.partial();
  auto block = partial.begin();
  for (auto piece = mask_.pieces.begin(); piece != mask_.pieces.end();) {
    const int top = stripTopOf(piece->bounds.top);
    for (; piece != mask_.pieces.end() && stripTopOf(piece->bounds.top) == top; ++piece) {
      const auto [bounds, x, y] = *piece;
      OFFSTAGE_ASSERT(x + bounds.width() * kBlockSide <= sheet.width && y < sheet.height);
      blocks.paintFull(bounds, sheet.at(x, y), stride);
      size_t place = roundDownTo(kStripHeight, y) * stride + x;
      for (int column = bounds.left; column < bounds.right; column += kColumnsAtOnce) {
#pragma GCC unroll 8
        for (int i = 0; i < kColumnsAtOnce; ++i, place += kBlockSide) places[column + i] = place;
      }
    }
    // Each block that is partly covered is in a piece.
    for (; block != partial.end() && block->row < top + kBlocksInStrip; ++block) {
      const size_t down = (block->row - top) * stride * kBlockSide;
      block->paint(pixels + places[block->column] + down, stride);
    }
  }
}

}  // namespace offstage::renderer
