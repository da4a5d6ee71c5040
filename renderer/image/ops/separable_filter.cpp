#include "renderer/image/ops/separable_filter.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <numeric>

#include "protocol/base/assert.hpp"
#include "renderer/image/ops/vectorized.hpp"

namespace offstage::renderer {
namespace {

// Rows are filtered in groups. Between the two filters, a column's pixels from all rows of the
// group lie side by side, so that one weight serves whole vectors.
constexpr size_t kRowsInGroup = 4;
constexpr size_t kLevelsInColumn = 4 * kRowsInGroup;

using TwoPixels = float __attribute__((vector_size(32)));
using TwoWholePixels = int32_t __attribute__((vector_size(32)));

// Each sum is added up in the same order at any vector width, so the bytes do not depend on it.
template <size_t Pairs>
[[gnu::always_inline]] inline void filterPairsDown(const uint8_t* top, size_t stride,
                                                   std::span<const float> weights, float least,
                                                   float* out) {
  std::array<TwoPixels, Pairs> sums{};
  for (const float weight : weights) {
    for (size_t i = 0; i < Pairs; ++i) {
      uint8_t __attribute__((vector_size(8))) b;
      std::memcpy(&b, top + 8 * i, sizeof b);
      const TwoWholePixels levels{b[0], b[1], b[2], b[3], b[4], b[5], b[6], b[7]};
      sums[i] += __builtin_convertvector(levels, TwoPixels) * weight;
    }
    top += stride;
  }
  for (size_t i = 0; i < Pairs; ++i) {
    const TwoPixels sum = sums[i] < least ? least : sums[i];
    const auto left = __builtin_shufflevector(sum, sum, 0, 1, 2, 3);
    const auto right = __builtin_shufflevector(sum, sum, 4, 5, 6, 7);
    std::memcpy(out + 2 * i * kLevelsInColumn, &left, sizeof left);
    std::memcpy(out + (2 * i + 1) * kLevelsInColumn, &right, sizeof right);
  }
}

// No level of the result is below `least`.
OFFSTAGE_VECTORIZED void filterDown(const uint8_t* top, size_t stride,
                                    std::span<const float> weights, size_t width, float least,
                                    float* out) {
  constexpr size_t kAtOnce = 16;
  size_t x = 0;
  for (; x + kAtOnce <= width; x += kAtOnce) {
    __builtin_prefetch(top + weights.size() * stride + 4 * x);  // The next call reads that row.
    filterPairsDown<kAtOnce / 2>(top + 4 * x, stride, weights, least, out + x * kLevelsInColumn);
  }
  for (; x + 2 <= width; x += 2)
    filterPairsDown<1>(top + 4 * x, stride, weights, least, out + x * kLevelsInColumn);
  for (size_t channel = 0; x < width && channel < 4; ++channel) {
    float sum = 0;
    for (size_t tap = 0; tap < weights.size(); ++tap)
      sum += weights[tap] * static_cast<float>(top[tap * stride + 4 * x + channel]);
    out[x * kLevelsInColumn + channel] = std::max(sum, least);
  }
}

OFFSTAGE_VECTORIZED void filterAcross(const float* columns, const AxisWeights& filter,
                                      std::array<uint8_t*, kRowsInGroup> out) {
  using Bytes = uint8_t __attribute__((vector_size(16)));
  const int width = filter.count();
  const int lowest = filter.lowest();
  for (int x = 0; x < width; ++x) {
    const auto [first, weights] = filter[x];
    const float* source = columns + (first - lowest) * kLevelsInColumn;
    std::array<TwoPixels, kRowsInGroup / 2> sums;
    sums.fill(TwoPixels{} + 0.5F);
    for (const float weight : weights) {
      for (TwoPixels& sum : sums) {
        TwoPixels pixels;
        std::memcpy(&pixels, source, sizeof pixels);
        sum += pixels * weight;
        source += 8;
      }
    }
    for (size_t pair = 0; pair < sums.size(); ++pair) {
      // The filter overshoots at edges, and a premultiplied colour may not pass its alpha.
      auto levels = __builtin_convertvector(sums[pair], TwoWholePixels);
      levels = levels < 0 ? 0 : levels;
      levels = levels > 255 ? 255 : levels;
      const TwoWholePixels alpha = __builtin_shufflevector(levels, levels, 3, 3, 3, 3, 7, 7, 7, 7);
      const TwoWholePixels least = levels > alpha ? alpha : levels;
      const auto halves = {__builtin_shufflevector(least, least, 0, 1, 2, 3),
                           __builtin_shufflevector(least, least, 4, 5, 6, 7)};
      for (size_t row = 2 * pair; const auto words : halves) {
        const auto half = reinterpret_cast<Bytes>(words);
        const auto pixel = __builtin_shufflevector(half, half, 0, 4, 8, 12);
        std::memcpy(out[row++] + static_cast<size_t>(x) * 4, &pixel, 4);
      }
    }
  }
}

}  // namespace

void AxisWeights::add(int first, std::span<const double> shares) {
  const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
  for (const double share : shares) weights_.push_back(static_cast<float>(share / total));
  firsts_.push_back(first);
  offsets_.push_back(weights_.size());
  lowest_ = std::min(lowest_, first);
  end_ = std::max(end_, first + static_cast<int>(shares.size()));
}

PremultipliedImage filterBothWays(const uint8_t* pixels, size_t stride, const AxisWeights& across,
                                  const AxisWeights& down, Negatives negatives) {
  PremultipliedImage result({across.count(), down.count()});
  const size_t width = across.end() - across.lowest();
  const float least = negatives == Negatives::Dropped ? 0 : std::numeric_limits<float>::lowest();
  pixels += static_cast<size_t>(across.lowest()) * 4;
  std::vector<float> columns(width * kLevelsInColumn);
  for (int top = 0; top < result.height; top += kRowsInGroup) {
    std::array<uint8_t*, kRowsInGroup> out{};
    for (size_t i = 0; i < kRowsInGroup; ++i) {
      // The last row fills up the last group.
      const int y = std::min(top + static_cast<int>(i), result.height - 1);
      filterDown(pixels + down[y].first * stride, stride, down[y].weights, width, least,
                 &columns[4 * i]);
      out[i] = result.row(y);
    }
    filterAcross(columns.data(), across, out);
  }
  return result;
}

PremultipliedImage weightedSums(const uint8_t* pixels, PixelSize size, const AxisWeights& across,
                                const AxisWeights& down) {
  OFFSTAGE_ASSERT((PixelRect{0, 0, size.width, size.height}.contains(
      {across.lowest(), down.lowest(), across.end(), down.end()})));
  return filterBothWays(pixels, static_cast<size_t>(size.width) * 4, across, down, Negatives::Kept);
}

}  // namespace offstage::renderer
