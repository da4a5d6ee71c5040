#include "renderer/image/codecs/png_filter.hpp"

#include <algorithm>
#include <cstring>

#include "protocol/base/assert.hpp"
#include "renderer/image/ops/vectorized.hpp"

namespace offstage::renderer {
namespace {

constexpr size_t kRowMargin = 16;

// May write into the margin after the row.
OFFSTAGE_VECTORIZED void dropAlpha(const uint8_t* from, size_t pixels, uint8_t* to) {
  using FourPixels = uint8_t __attribute__((vector_size(16)));
  size_t x = 0;
  for (; x + 4 <= pixels; x += 4) {
    FourPixels four;
    std::memcpy(&four, from + 4 * x, sizeof four);
    four = __builtin_shufflevector(four, four, 0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 0, 0, 0, 0);
    std::memcpy(to + 3 * x, &four, sizeof four);
  }
  for (; x < pixels; ++x) std::memcpy(to + 3 * x, from + 4 * x, 3);
}

inline uint8_t byteDistance(uint8_t a, uint8_t b) { return std::max(a, b) - std::min(a, b); }

// PNG's predictor, rearranged so that nothing needs more than 8 bits.
inline uint8_t paethPrediction(uint8_t left, uint8_t up, uint8_t corner) {
  const uint8_t low = std::min(left, up);
  const uint8_t high = std::max(left, up);
  const uint8_t below = corner - std::min(corner, low);
  const uint8_t above = high - std::min(corner, high);
  const uint8_t nearHigh = below <= (above >> 1) ? high : corner;
  return above <= (below >> 1) ? low : nearHigh;
}

OFFSTAGE_VECTORIZED void applyPaeth(const uint8_t* row, const uint8_t* above, size_t size,
                                    int channels, uint8_t* __restrict out) {
  const uint8_t* left = row - channels;
  const uint8_t* corner = above - channels;
  for (size_t i = 0; i < size; ++i) out[i] = row[i] - paethPrediction(left[i], above[i], corner[i]);
}

OFFSTAGE_VECTORIZED void applyUp(const uint8_t* row, const uint8_t* above, size_t size,
                                 uint8_t* __restrict out) {
  for (size_t i = 0; i < size; ++i) out[i] = row[i] - above[i];
}

// Prediction pays where colours drift, as in photos. Text and flat shapes repeat exact runs of
// bytes, which deflate finds only if rows are left as they are, so a filter must win clearly.
OFFSTAGE_VECTORIZED PngFilter chooseFilter(const uint8_t* row, const uint8_t* above, size_t size,
                                           int channels) {
  constexpr uint8_t kSmallStep = 8;
  constexpr int kClearWin = 28;
  constexpr size_t kRun = 128;  // Few enough to be counted in a byte.
  const uint8_t* left = row - channels;
  int across = 0;      // Bytes that differ from those on their left.
  int smallSteps = 0;  // Those of them that differ only a little.
  int down = 0;        // Bytes that differ from those above.
  for (size_t start = 0; start + kRun <= size; start += kRun) {
    uint8_t runAcross = 0;
    uint8_t runDown = 0;
    uint8_t runSmallSteps = 0;
    for (size_t i = start; i < start + kRun; ++i) {
      const uint8_t step = byteDistance(row[i], left[i]);
      runAcross += step != 0;
      runDown += row[i] != above[i];
      runSmallSteps += static_cast<uint8_t>(step - 1) < kSmallStep;
    }
    across += runAcross;
    down += runDown;
    smallSteps += runSmallSteps;
  }
  if (smallSteps > across / 3 + kClearWin) return PngFilter::Paeth;
  return down + kClearWin < across / 2 ? PngFilter::Up : PngFilter::None;
}

}  // namespace

PngRowFilter::PngRowFilter(int width, int channels)
    : width_(width), channels_(channels), rowSize_(static_cast<size_t>(width) * channels) {
  OFFSTAGE_ASSERT(channels == 3 || channels == 4);
  for (std::vector<uint8_t>& row : rows_) row.resize(rowSize_ + 2 * kRowMargin);
}

void PngRowFilter::load(const uint8_t* pixels) {
  std::swap(rows_[0], rows_[1]);
  if (channels_ == 3) return dropAlpha(pixels, width_, &rows_[0][kRowMargin]);
  std::memcpy(&rows_[0][kRowMargin], pixels, rowSize_);
}

void PngRowFilter::writeNext(const uint8_t* pixels, std::span<uint8_t> out) {
  OFFSTAGE_ASSERT(out.size() >= scanlineSize());
  load(pixels);
  const uint8_t* row = &rows_[0][kRowMargin];
  const uint8_t* above = &rows_[1][kRowMargin];
  const PngFilter filter = chooseFilter(row, above, rowSize_, channels_);
  out[0] = static_cast<uint8_t>(filter);
  uint8_t* filtered = out.data() + 1;
  if (filter == PngFilter::Paeth) return applyPaeth(row, above, rowSize_, channels_, filtered);
  if (filter == PngFilter::Up) return applyUp(row, above, rowSize_, filtered);
  std::memcpy(filtered, row, rowSize_);
}

}  // namespace offstage::renderer
