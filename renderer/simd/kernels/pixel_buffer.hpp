#pragma once

#include <array>
#include <cstdint>
#include <memory>

#include "protocol/base/geometry.hpp"

namespace offstage::renderer {

// No vector has more pixels than this.
constexpr int kMostLanes = 16;

// An RGBA texture in memory, which starts with any bytes. A loop may go one row and one vector past
// its end, and so needs no special case there.
class PixelBuffer {
 public:
  PixelBuffer() = default;
  explicit PixelBuffer(const PixelRect& bounds)
      : bounds_(bounds),
        // With an odd number of cache lines in a row, the rows do not all compete for the same set.
        linesInRow_((bounds.width() / kMostLanes + 1) | 1),
        lines_(std::make_unique_for_overwrite<Line[]>(linesInRow_ * (bounds.height() + 1) + 1)) {}

  bool exists() const { return lines_ != nullptr; }
  const PixelRect& bounds() const { return bounds_; }
  PixelRect texels() const { return {0, 0, bounds_.width(), bounds_.height()}; }
  size_t pixelStride() const { return linesInRow_ * kMostLanes; }

  // Rows count from 0. A pixel has red in its lowest byte.
  uint32_t* pixels(int row) const { return lines_[row * linesInRow_].words.data(); }
  // In the space of the bounds.
  uint32_t* at(int x, int y) const { return pixels(y - bounds_.top) + (x - bounds_.left); }

 private:
  struct alignas(64) Line {
    std::array<uint32_t, kMostLanes> words;
  };

  PixelRect bounds_;
  size_t linesInRow_ = 0;
  std::unique_ptr<Line[]> lines_;
};

}  // namespace offstage::renderer
