#pragma once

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
        stride_(static_cast<size_t>((bounds.width() / kMostLanes + 1) | 1) * kMostLanes),
        memory_(std::make_unique_for_overwrite<uint32_t[]>(stride_ * (bounds.height() + 1) +
                                                           2 * kMostLanes)) {}

  bool exists() const { return memory_ != nullptr; }
  const PixelRect& bounds() const { return bounds_; }
  PixelRect texels() const { return {0, 0, bounds_.width(), bounds_.height()}; }
  size_t pixelStride() const { return stride_; }

  // Rows count from 0. A pixel has red in its lowest byte.
  uint32_t* pixels(int row) const { return firstLine() + row * stride_; }
  // In the space of the bounds.
  uint32_t* at(int x, int y) const { return pixels(y - bounds_.top) + (x - bounds_.left); }

 private:
  // Aligned here, because glibc does not give a freed aligned block to the next such request.
  uint32_t* firstLine() const {
    return memory_.get() + -reinterpret_cast<uintptr_t>(memory_.get()) / 4 % kMostLanes;
  }

  PixelRect bounds_;
  size_t stride_ = 0;
  std::unique_ptr<uint32_t[]> memory_;
};

}  // namespace offstage::renderer
