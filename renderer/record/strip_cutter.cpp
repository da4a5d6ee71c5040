#include "renderer/record/strip_cutter.hpp"

#include <bit>
#include <cstring>

namespace offstage::renderer {
namespace {

// From timings. A quad's includes recording it and writing its vertices.
constexpr double kQuadTime = 1200;
constexpr double kSolidPixelTime = 4;
constexpr double kMaskedPixelTime = 13;

// A lane is one row of a block.
using BlockRows = uint32_t __attribute__((vector_size(16)));
constexpr int kBlocksAtOnce = sizeof(BlockRows) / kBlockSide;

PixelRect boundsOfBlocks(int left, int right, unsigned inked) {
  return {left, kBlockSide * std::countr_zero(inked), right,
          kBlockSide * static_cast<int>(std::bit_width(inked))};
}

// Adding the lowest bit carries through all that follow it without a gap.
bool hasNoGap(unsigned bits) { return ((bits + (bits & -bits)) & bits) == 0; }

}  // namespace

double timeToFill(const PixelRect& rect, bool solid) {
  return kQuadTime + rect.area() * (solid ? kSolidPixelTime : kMaskedPixelTime);
}

void StripCutter::findRuns(const Mask& strip, Columns covered) {
  constexpr int kStep = sizeof(BlockRows);
  OFFSTAGE_ASSERT(strip.width % kStep == 0 && strip.height == kStripHeight);
  OFFSTAGE_ASSERT(covered.right <= strip.width);
  runs_.clear();
  int lastRight = 0;
  uint32_t lastKind = 0;
  for (int x = covered.left / kStep * kStep; x < covered.right; x += kStep) {
    BlockRows inked{};
    BlockRows full{};
#pragma GCC unroll 4
    for (int block = 0; block < kStripHeight / kBlockSide; ++block) {
      BlockRows any{};
      BlockRows all = ~any;
#pragma GCC unroll 4
      for (int y = 0; y < kBlockSide; ++y) {
        BlockRows row;
        std::memcpy(&row, strip.at(x, block * kBlockSide + y), sizeof row);
        any |= row;
        all &= row;
      }
      inked |= reinterpret_cast<BlockRows>(any != 0) & 1U << block;
      full |= reinterpret_cast<BlockRows>(all == ~0U) & 1U << block;
    }
    for (int i = 0; i < kBlocksAtOnce; ++i) {
      if (inked[i] == 0) continue;
      const int left = x + i * kBlockSide;
      const bool solid = inked[i] == full[i] && hasNoGap(inked[i]);
      const uint32_t kind = 2 * inked[i] + (solid ? 1 : 0);
      if (left == lastRight && kind == lastKind) {
        runs_.back().right += kBlockSide;
      } else {
        // Set in place: a copy would wait for the narrow stores to reach memory.
        Run& run = runs_.emplace_back();
        run.left = left;
        run.right = left + kBlockSide;
        run.inked = static_cast<uint8_t>(inked[i]);
        run.solid = solid;
      }
      lastRight = left + kBlockSide;
      lastKind = kind;
    }
  }
}

StripCutter::Choice StripCutter::chooseEndingWith(size_t lastRun) const {
  // A part of this many is so large that one more quad hardly counts.
  constexpr size_t kMostRuns = 48;
  const Run& last = runs_[lastRun];
  const Part alone{boundsOfBlocks(last.left, last.right, last.inked), last.solid};
  Choice best{choices_[lastRun].time + timeToFill(alone.bounds, alone.solid), lastRun, alone};
  unsigned inked = last.inked;
  for (size_t first = lastRun; first > 0 && lastRun - first < kMostRuns;) {
    inked |= runs_[--first].inked;
    const PixelRect bounds = boundsOfBlocks(runs_[first].left, last.right, inked);
    const double time = choices_[first].time + timeToFill(bounds, false);
    if (time < best.time) best = {time, first, {bounds}};
    // Starting further left saves one quad at most.
    if (time - kQuadTime >= best.time) break;
  }
  return best;
}

std::span<const StripCutter::Part> StripCutter::cut(const Mask& strip, Columns covered) {
  findRuns(strip, covered);
  choices_.assign(1, {});
  for (size_t run = 0; run < runs_.size(); ++run) choices_.push_back(chooseEndingWith(run));
  parts_.clear();
  for (size_t end = runs_.size(); end > 0; end = choices_[end].firstRun) {
    parts_.push_back(choices_[end].part);
  }
  std::ranges::reverse(parts_);
  return parts_;
}

}  // namespace offstage::renderer
