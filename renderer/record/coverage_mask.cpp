#include "renderer/record/coverage_mask.hpp"

#include <cstring>

#include "protocol/base/assert.hpp"
#include "renderer/image/ops/copy_area.hpp"

namespace offstage::renderer {
namespace {

// Several sheets of this width share a shelf of the atlas.
constexpr int kUsualSheetWidth = 1024;
// Rows are copied this many bytes at a time, past their ends, so the buffers are this much wider.
constexpr int kChunk = 16;

int roundDownTo(int step, int value) { return value & -step; }
int roundUpTo(int step, int value) { return roundDownTo(step, value + step - 1); }

// Both of these work on a whole strip's height.
void copyColumns(const Mask& strip, Columns columns, Mask& to, int x, int y) {
  const int width = columns.right - columns.left;
  OFFSTAGE_ASSERT(strip.bounds().contains({columns.left, 0, columns.right + kChunk, kStripHeight}));
  OFFSTAGE_ASSERT(to.bounds().contains(PixelRect::fromSize(x, y, width + kChunk, kStripHeight)));
  const uint8_t* source = strip.at(columns.left, 0);
  uint8_t* target = to.at(x, y);
  const size_t sourceStride = strip.stride();
  const size_t targetStride = to.stride();
  for (int done = 0; done < width; done += kChunk) {
#pragma GCC unroll 16
    for (int row = 0; row < kStripHeight; ++row) {
      std::memcpy(target + row * targetStride + done, source + row * sourceStride + done, kChunk);
    }
  }
}

void clearColumns(Mask& strip, Columns columns) {
  OFFSTAGE_ASSERT(strip.bounds().contains({columns.left, 0, columns.right + kChunk, kStripHeight}));
  uint8_t* pixels = strip.bytes.data();
  const size_t stride = strip.stride();
  for (int x = columns.left; x < columns.right; x += kChunk) {
#pragma GCC unroll 16
    for (int row = 0; row < kStripHeight; ++row) std::memset(pixels + row * stride + x, 0, kChunk);
  }
}

CoverageMask joinPieces(const CoverageMask& coverage, const Mask& sheet) {
  const PixelRect whole = coverage.bounds();
  Mask mask(sizeOf(whole));
  for (const auto& [bounds, x, y] : coverage.pieces) {
    copyArea(sheet, PixelRect::fromSize(x, y, bounds.width(), bounds.height()), mask,
             bounds.left - whole.left, bounds.top - whole.top);
  }
  for (const PixelRect& solid : coverage.solid) {
    for (int y = solid.top; y < solid.bottom; ++y) {
      std::memset(mask.at(solid.left - whole.left, y - whole.top), 255, solid.width());
    }
  }
  return CoverageMask::whole(whole, std::move(mask));
}

}  // namespace

PixelRect CoverageMask::bounds() const {
  PixelRect all;
  for (const Piece& piece : pieces) all = all.united(piece.bounds);
  for (const PixelRect& rect : solid) all = all.united(rect);
  return all;
}

size_t CoverageMask::byteSize() const {
  return pixels.byteSize() + solid.capacity() * sizeof(PixelRect) +
         pieces.capacity() * sizeof(Piece);
}

CoverageMask CoverageMaker::make(const Figure& figure, const PixelRect& window) {
  if (window.empty()) return {};
  if (window.area() <= kLargestUncutMask) {
    return CoverageMask::whole(window, rasterizer_.rasterize(figure, window));
  }
  const PixelRect blocks{roundDownTo(kBlockSide, window.left), roundDownTo(kBlockSide, window.top),
                         roundUpTo(kBlockSide, window.right), roundUpTo(kBlockSide, window.bottom)};
  if (strip_.width < blocks.width() + kChunk) {
    strip_ = Mask({roundUpTo(kChunk, blocks.width() + kChunk), kStripHeight});
  }
  sheet_.width = std::max(kUsualSheetWidth, window.width()) + kChunk;
  sheet_.height = sheetX_ = sheetY_ = 0;
  solidsHere_.clear();
  time_ = 0;

  CoverageMask coverage;
  coverage.pieces.reserve(3 * (blocks.height() / kStripHeight + 1));
  if (figure.pen == nullptr) coverage.solid.reserve(blocks.height() / kStripHeight);
  rasterizer_.start(figure, blocks);
  for (int top = blocks.top; top < blocks.bottom; top += kStripHeight) {
    addStrip(coverage, blocks.left, top, std::min(kStripHeight, blocks.bottom - top), window);
  }
  if (coverage.pieces.empty()) return coverage;
  // The second test keeps the sheet within the size of a texture.
  if (timeToFill(coverage.bounds(), false) <= time_ ||
      sheet_.height > std::max(window.height(), kUsualSheetWidth)) {
    return joinPieces(coverage, sheet_);
  }
  coverage.pixels = Mask({sheetY_ == 0 ? sheetX_ : sheet_.width - kChunk, sheet_.height});
  copyArea(sheet_, {0, 0, coverage.pixels.width, sheetY_}, coverage.pixels, 0, 0);
  copyArea(sheet_, {0, sheetY_, sheetX_, sheet_.height}, coverage.pixels, 0, sheetY_);
  return coverage;
}

void CoverageMaker::addStrip(CoverageMask& coverage, int left, int top, int height,
                             const PixelRect& window) {
  std::swap(solidsAbove_, solidsHere_);
  solidsHere_.clear();
  const Columns covered = rasterizer_.takeRows(strip_, height);
  if (covered.empty()) return;
  for (const StripCutter::Part& part : cutter_.cut(strip_, covered)) {
    const PixelRect bounds = part.bounds.moved(left, top).intersected(window);
    if (bounds.empty()) continue;
    time_ += timeToFill(bounds, part.solid);
    if (part.solid) {
      addSolid(coverage, bounds);
    } else {
      addPiece(coverage, bounds, left, top);
    }
  }
  clearColumns(strip_, covered);
}

// A solid that continues the one above it needs no quad of its own.
void CoverageMaker::addSolid(CoverageMask& coverage, const PixelRect& bounds) {
  const auto above = std::ranges::lower_bound(solidsAbove_, bounds.left, {},
                                              [&](size_t i) { return coverage.solid[i].left; });
  if (above != solidsAbove_.end()) {
    PixelRect& solid = coverage.solid[*above];
    if (solid == PixelRect{bounds.left, solid.top, bounds.right, bounds.top}) {
      solid.bottom = bounds.bottom;
      time_ -= timeToFill({}, true);
      return solidsHere_.push_back(*above);
    }
  }
  solidsHere_.push_back(coverage.solid.size());
  coverage.solid.push_back(bounds);
}

// The strip starts at `left` and `top`. A piece that passes the end of a row goes on in the next.
void CoverageMaker::addPiece(CoverageMask& coverage, PixelRect bounds, int left, int top) {
  const int rowLength = sheet_.width - kChunk;
  while (!bounds.empty()) {
    if (sheetX_ == rowLength) {
      sheetX_ = 0;
      sheetY_ += kStripHeight;
    }
    sheet_.height = sheetY_ + kStripHeight;
    sheet_.bytes.resize(std::max<size_t>(sheet_.bytes.size(), sheet_.size().area()));
    PixelRect piece = bounds;
    piece.right = bounds.left = std::min(bounds.right, bounds.left + rowLength - sheetX_);
    copyColumns(strip_, {piece.left - left, piece.right - left}, sheet_, sheetX_, sheetY_);
    coverage.pieces.push_back({piece, sheetX_, sheetY_ + piece.top - top});
    sheetX_ += piece.width();
  }
}

}  // namespace offstage::renderer
