#pragma once

#include <algorithm>
#include <cstdint>

namespace offstage::renderer {

// A pixel is crossed by this many level lines, each with this many samples.
constexpr int kSamplesAcross = 16;
// A block has this many pixels a side. llvmpipe shades the same blocks.
constexpr int kBlockSide = 4;
constexpr int kBlockLines = kBlockSide * kSamplesAcross;
constexpr int kBlockSamples = kBlockLines;  // On one line.

// How far a line's samples lie to the left, in 32nds of their spacing. Each line of a pixel has its
// own shift, so that an upright edge has 256 places, not 16.
constexpr int shiftOfLine(int line) { return line * 7 % kSamplesAcross * 2 + 1; }
constexpr int kShiftBits = 5;

// The step is a power of two.
constexpr int roundDownTo(int step, int value) { return value & -step; }
constexpr int roundUpTo(int step, int value) { return roundDownTo(step, value + step - 1); }

// `right` is exclusive.
struct Columns {
  bool empty() const { return left >= right; }
  Columns united(Columns other) const {
    return {std::min(left, other.left), std::max(right, other.right)};
  }

  int left = INT32_MAX;
  int right = 0;
};

}  // namespace offstage::renderer
