#include "renderer/path/scan/block_coverage.hpp"

#include <bit>

namespace offstage::renderer {
namespace {

// Calls `visit` with each word that has any of the columns, and their bits in it.
template <typename Visit>
void forEachWord(int left, int right, Visit&& visit) {
  constexpr unsigned kBits = BlockCoverage::kWordBits;
  const unsigned last = right - 1;
  uint64_t bits = ~uint64_t{0} << left % kBits;
  for (unsigned word = left / kBits; word < last / kBits; ++word, bits = ~uint64_t{0}) {
    visit(word, bits);
  }
  visit(last / kBits, bits & ~uint64_t{0} >> (kBits - 1 - last % kBits));
}

}  // namespace

void BlockCoverage::reset(PixelSize size) {
  columns_ = (size.width + kBlockSide - 1) / kBlockSide;
  rows_ = (size.height + kBlockSide - 1) / kBlockSide;
  wordsInRow_ = (columns_ + kWordBits - 1) / kWordBits;
  words_.assign(static_cast<size_t>(rows_) * wordsInRow_, {});
  partialCount_ = 0;
  anyFull_ = false;
}

void BlockCoverage::addRun(const Block& first, int end) {
  OFFSTAGE_ASSERT(first.column <= end && end <= columns_ && first.row < rows_);
  if (first.column == end) return;
  if (!first.isFull()) {
    return add(end - first.column, [&](size_t i) {
      return Block{first.levels, first.column + static_cast<int>(i), first.row};
    });
  }
  anyFull_ = true;
  Word* const words = &words_[static_cast<size_t>(first.row) * wordsInRow_];
  forEachWord(first.column, end, [&](size_t word, uint64_t bits) {
    words[word].inked |= bits;
    words[word].full |= bits;
  });
}

void BlockCoverage::paintFull(const PixelRect& blocks, uint8_t* pixels, size_t stride) const {
  constexpr Block kFull{{~uint64_t{0}, ~uint64_t{0}}};
  if (!anyFull_) return;
  for (int row = blocks.top; row < blocks.bottom; ++row, pixels += kBlockSide * stride) {
    forEachWord(blocks.left, blocks.right, [&](int word, uint64_t bits) {
      for (bits &= wordsOf(row)[word].full; bits != 0; bits &= bits - 1) {
        const int column = word * kWordBits + std::countr_zero(bits);
        kFull.paint(pixels + (column - blocks.left) * kBlockSide, stride);
      }
    });
  }
}

void BlockCoverage::paint(const PixelRect& area, Mask& mask) const {
  OFFSTAGE_ASSERT((PixelRect{0, 0, columns_ * kBlockSide, rows_ * kBlockSide}.contains(area)));
  if (area.empty()) return clearMask(mask, {});
  const PixelRect blocks{area.left / kBlockSide, area.top / kBlockSide,
                         (area.right + kBlockSide - 1) / kBlockSide,
                         (area.bottom + kBlockSide - 1) / kBlockSide};
  clearMask(mask, {blocks.width() * kBlockSide, blocks.height() * kBlockSide});
  uint8_t* const pixels = mask.bytes.data();
  const size_t stride = mask.stride();
  paintFull(blocks, pixels, stride);
  for (const Block& block : partial()) {
    if (!blocks.contains(PixelRect::fromSize(block.column, block.row, 1, 1))) continue;
    block.paint(
        pixels + ((block.row - blocks.top) * stride + block.column - blocks.left) * kBlockSide,
        stride);
  }
  if (mask.size() == sizeOf(area)) return;
  const uint8_t* first = mask.at(area.left % kBlockSide, area.top % kBlockSide);
  mask.width = area.width();
  mask.height = area.height();
  for (int y = 0; y < mask.height; ++y) std::memmove(mask.row(y), first + y * stride, mask.width);
  mask.bytes.resize(mask.stride() * mask.height);
}

}  // namespace offstage::renderer
