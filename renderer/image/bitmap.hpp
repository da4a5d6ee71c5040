#pragma once

#include <cstdint>
#include <vector>

#include "protocol/base/assert.hpp"
#include "protocol/base/geometry.hpp"

namespace offstage::renderer {

enum class PixelFormat { Coverage, Straight, Premultiplied };

// Rows from the top with no gaps: a byte a pixel for coverage, otherwise R, G, B, A. The two kinds
// of alpha are separate types because premultiplying loses colour.
template <PixelFormat Format>
struct Bitmap {
  static constexpr int kChannels = Format == PixelFormat::Coverage ? 1 : 4;

  Bitmap() = default;
  explicit Bitmap(PixelSize size) : width(size.width), height(size.height) {
    OFFSTAGE_ASSERT(width >= 0 && height >= 0);
    bytes.resize(size.area() * kChannels);
  }

  bool operator==(const Bitmap&) const = default;
  PixelSize size() const { return {width, height}; }
  size_t stride() const { return static_cast<size_t>(width) * kChannels; }
  size_t byteSize() const { return bytes.size(); }
  PixelRect bounds() const { return {0, 0, width, height}; }
  // False once `bytes` has been moved away.
  bool hasAllRows() const { return bytes.size() == stride() * height; }

  // Not checked, as pixel loops call them. Assert the bounds before the loop.
  uint8_t* row(int y) { return bytes.data() + y * stride(); }
  const uint8_t* row(int y) const { return bytes.data() + y * stride(); }
  uint8_t* at(int x, int y) { return row(y) + x * kChannels; }
  const uint8_t* at(int x, int y) const { return row(y) + x * kChannels; }

  int width = 0;
  int height = 0;
  std::vector<uint8_t> bytes;
};

using Mask = Bitmap<PixelFormat::Coverage>;
using StraightImage = Bitmap<PixelFormat::Straight>;
using PremultipliedImage = Bitmap<PixelFormat::Premultiplied>;

}  // namespace offstage::renderer
