#include "renderer/image/ops/row_collector.hpp"

#include <array>
#include <bit>
#include <cstring>
#include <utility>

#include "protocol/base/assert.hpp"
#include "renderer/image/ops/alpha.hpp"
#include "renderer/image/ops/vectorized.hpp"

namespace offstage::renderer {
namespace {

OFFSTAGE_VECTORIZED void addToColumns(const uint8_t* __restrict row, size_t size,
                                      uint16_t* __restrict sums, uint32_t* __restrict byAlpha) {
  for (size_t at = 0; at < size; at += 4) {
    for (size_t i = at; i < at + 4; ++i) {
      sums[i] += row[i];
      byAlpha[i] += static_cast<uint16_t>(row[i] * row[at + 3]);
    }
  }
}

OFFSTAGE_VECTORIZED void addToSums(const uint8_t* __restrict row, size_t size,
                                   uint16_t* __restrict sums) {
  for (size_t i = 0; i < size; ++i) sums[i] += row[i];
}

// A pixel's four sums are worked on as one word, since none can overflow.
template <size_t Side>
[[gnu::always_inline]] inline void averageSquares(const uint16_t* __restrict sums, size_t count,
                                                  uint8_t* __restrict row) {
  for (size_t x = 0; x < count; ++x) {
    uint64_t total = 0;
    for (size_t column = x * Side; column < (x + 1) * Side; ++column) {
      uint64_t pixel = 0;
      std::memcpy(&pixel, sums + 4 * column, sizeof pixel);
      total += pixel;
    }
    constexpr uint64_t kOnes = 0x0001'0001'0001'0001;
    const uint64_t means = (total + kOnes * Side * Side / 2) / (Side * Side) & kOnes * 255;
    const uint64_t pairs = (means | means >> 8) & 0x0000'ffff'0000'ffff;
    const auto pixel = static_cast<uint32_t>(pairs | pairs >> 16);
    std::memcpy(row + 4 * x, &pixel, sizeof pixel);
  }
}

OFFSTAGE_VECTORIZED void averageOpaqueBoxes(const uint16_t* sums, int side, size_t count,
                                            uint8_t* row) {
  if (side == 2) averageSquares<2>(sums, count, row);
  if (side == 4) averageSquares<4>(sums, count, row);
  if (side == 8) averageSquares<8>(sums, count, row);
}

}  // namespace

RowCollector::RowCollector(PixelSize source, int shrink, const PixelRect& area)
    : shrink_(shrink),
      source_{area.left * shrink, area.top * shrink, std::min(area.right * shrink, source.width),
              std::min(area.bottom * shrink, source.height)},
      image_(sizeOf(area)),
      sums_(shrink > 1 ? size_t{4} * source_.width() : 0),
      sumsByAlpha_(sums_.size()) {
  OFFSTAGE_ASSERT(shrink >= 1 && shrink <= kLargestShrink && area.left >= 0 && area.top >= 0);
  OFFSTAGE_ASSERT((area.right - 1) * shrink < source.width &&
                  (area.bottom - 1) * shrink < source.height);
}

void RowCollector::add(int y, const uint8_t* row) {
  if (y < source_.top || y >= source_.bottom) return;
  row += size_t{4} * source_.left;
  if (shrink_ == 1) {
    std::memcpy(image_.row(y - source_.top), row, image_.stride());
    return;
  }
  if (opaque_ && !isOpaque(std::span(row, sums_.size()))) weighByAlpha(0);
  if (opaque_) {
    addToSums(row, sums_.size(), sums_.data());
  } else {
    addToColumns(row, sums_.size(), sums_.data(), sumsByAlpha_.data());
  }
  const int rows = y % shrink_ + 1;
  if (rows == shrink_ || y + 1 == source_.bottom) finishRow((y - source_.top) / shrink_, rows);
}

void RowCollector::weighByAlpha(size_t first) {
  for (size_t i = first; i < sums_.size(); ++i) sumsByAlpha_[i] = 255 * sums_[i];
  opaque_ = false;
}

void RowCollector::finishRow(int y, int rows) {
  const bool hasOpaqueSquares =
      opaque_ && rows == shrink_ && std::has_single_bit<unsigned>(shrink_);
  const int opaqueSquares = hasOpaqueSquares ? source_.width() / shrink_ : 0;
  averageOpaqueBoxes(sums_.data(), shrink_, opaqueSquares, image_.row(y));
  if (opaque_) weighByAlpha(size_t{4} * opaqueSquares * shrink_);
  for (int x = opaqueSquares; x < image_.width; ++x) {
    const int columns = std::min(shrink_, source_.width() - x * shrink_);
    std::array<uint32_t, 4> sum{};
    std::array<uint32_t, 4> byAlpha{};
    for (size_t column = 0, at = size_t{4} * x * shrink_; std::cmp_less(column, columns);
         ++column) {
      for (size_t i = 0; i < 4; ++i, ++at) {
        sum[i] += sums_[at];
        byAlpha[i] += sumsByAlpha_[at];
      }
    }
    const auto mean = [](uint32_t total, uint32_t count) { return (total + count / 2) / count; };
    uint8_t* pixel = image_.at(x, y);
    // A model may show the colour under transparent pixels.
    for (size_t i = 0; i < 4; ++i) {
      pixel[i] = i < 3 && sum[3] > 0 ? mean(byAlpha[i], sum[3]) : mean(sum[i], columns * rows);
    }
  }
  std::ranges::fill(sums_, 0);
  opaque_ = true;
}

}  // namespace offstage::renderer
