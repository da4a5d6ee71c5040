#include "renderer/record/strip_cutter.hpp"

#include <bit>

#include "renderer/image/ops/vectorized.hpp"

namespace offstage::renderer {
namespace {

// For 64 columns of a strip, the inked blocks of each row, and last the columns that are full.
using StripBits = std::array<uint64_t, kBlocksInStrip + 1>;

[[gnu::always_inline]] inline StripBits bitsOfStrip(const BlockCoverage& coverage, int top,
                                                    int word) {
  StripBits bits{};
  if (word == coverage.wordsInRow()) return bits;
  bits.back() = ~uint64_t{0};
#pragma GCC unroll 4
  for (int row = 0; row < kBlocksInStrip; ++row) {
    const auto [inked, full] = coverage.wordsOf(std::min(top + row, coverage.rows() - 1))[word];
    bits[row] = top + row < coverage.rows() ? inked : 0;
    bits.back() &= full;
  }
  return bits;
}

// A branch here would be guessed wrongly half the time.
int eitherOf(int chooseFirst, int first, int second) {
  return second + ((first - second) & -chooseFirst);
}

}  // namespace

OFFSTAGE_VECTORIZED size_t StripCutter::findChanges(const BlockCoverage& coverage) {
  constexpr int kBits = BlockCoverage::kWordBits;
  size_t count = 0;
  for (int top = 0; top < coverage.rows(); top += kBlocksInStrip) {
    Change* const changes = withRoomFor(count + coverage.columns() + 1, changes_);
    StripBits before{};
    for (int word = 0; word <= coverage.columns() / kBits; ++word) {
      const StripBits bits = bitsOfStrip(coverage, top, word);
      uint64_t changed = 0;
#pragma GCC unroll 5
      for (size_t i = 0; i < bits.size(); ++i) {
        changed |= bits[i] ^ (bits[i] << 1 | before[i] >> (kBits - 1));
      }
      before = bits;
      for (; changed != 0; changed &= changed - 1) {
        const int bit = std::countr_zero(changed);
        uint32_t inked = 0;
#pragma GCC unroll 4
        for (int row = 0; row < kBlocksInStrip; ++row) inked |= (bits[row] >> bit & 1) << row;
        Change& change = changes[count++];
        change.column = word * kBits + bit;
        change.top = top + std::countr_zero(inked);
        change.bottom = top + static_cast<int>(std::bit_width(inked));
        change.solid = static_cast<int>(bits.back() >> bit & 1);
      }
    }
  }
  return count;
}

std::span<const StripCutter::Part> StripCutter::cut(const BlockCoverage& coverage) {
  // A solid run between two masked ones makes two more quads.
  constexpr int kShortestSolid =
      2 * kQuadTime / (kBlocksInStrip * (kMaskedBlockTime - kSolidBlockTime));
  const size_t count = findChanges(coverage);
  const Change* const changes = changes_.data();
  // Part 0 only stands before the first, and nothing joins it.
  Part* const parts = withRoomFor(count + 1, parts_);
  Part* last = parts;
  PixelRect open;
  int openSolid = 1;
  for (size_t i = 0; i + 1 < count; ++i) {
    const Change& change = changes[i];
    const PixelRect run{change.column, change.top, changes[i + 1].column, change.bottom};
    if (run.top >= run.bottom) continue;
    const int solid = change.solid & static_cast<int>(run.width() >= kShortestSolid);
    const int top = std::min(open.top, run.top);
    const int bottom = std::max(open.bottom, run.bottom);
    const int wasted = (run.right - open.left) * (bottom - top) - open.width() * open.height() -
                       run.width() * run.height();
    const int joins = static_cast<int>(wasted < kQuadTime / kMaskedBlockTime) &
                      static_cast<int>((open.top ^ run.top) < kBlocksInStrip) &
                      ~(openSolid | solid);
    last += 1 - joins;
    last->blocks.left = open.left = eitherOf(joins, open.left, run.left);
    last->blocks.top = open.top = eitherOf(joins, top, run.top);
    last->blocks.right = open.right = run.right;
    last->blocks.bottom = open.bottom = eitherOf(joins, bottom, run.bottom);
    openSolid = solid;
    last->solid = solid != 0;
  }
  return {parts + 1, last + 1};
}

}  // namespace offstage::renderer
