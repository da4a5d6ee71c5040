// Highway includes this once for each set of instructions.
#if defined(OFFSTAGE_KERNELS_PNG_ROWS) == defined(HWY_TARGET_TOGGLE)
#ifdef OFFSTAGE_KERNELS_PNG_ROWS
#undef OFFSTAGE_KERNELS_PNG_ROWS
#else
#define OFFSTAGE_KERNELS_PNG_ROWS
#endif

#include <algorithm>
#include <cstring>
#include <span>

#include "renderer/image/bitmap.hpp"
#include "renderer/image/codecs/kernels/png_pieces.hpp"

HWY_BEFORE_NAMESPACE();
namespace offstage::renderer::HWY_NAMESPACE {

// Rows have four bytes a pixel throughout, even if the file has three, and zeros on both sides.

constexpr hn::ScalableTag<uint8_t> kByteTag;
using RowBytes = hn::Vec<decltype(kByteTag)>;

HWY_INLINE RowBytes bytesAt(const uint32_t* row, size_t offset) {
  return hn::LoadU(kByteTag, reinterpret_cast<const uint8_t*>(row) + offset);
}

// Prediction pays where colours drift, as in photos. Text and flat shapes repeat exact pixels,
// which can be copied only if rows are left as they are, so prediction must win clearly.
inline bool isWorthPredicting(const uint32_t* row, size_t width) {
  constexpr uint8_t kSmallStep = 8;
  constexpr size_t kClearWin = 28;
  const size_t size = hwy::RoundUpTo(4 * width, 64);  // The same for vectors of any size.
  size_t flat = 0;
  size_t flatOrSmall = 0;
  for (size_t at = 0; at < size; at += hn::Lanes(kByteTag)) {
    const RowBytes here = bytesAt(row, at);
    const RowBytes left = bytesAt(row - 1, at);
    const RowBytes step = hn::Max(here, left) - hn::Min(here, left);
    flat += hn::CountTrue(kByteTag, here == left);
    flatOrSmall += hn::CountTrue(kByteTag, hn::Min(step, hn::Set(kByteTag, kSmallStep)) == step);
  }
  return flatOrSmall - flat > (size - flat) * 5 / 12 + kClearWin;
}

// PNG's predictor, rearranged so that nothing needs more than 8 bits.
inline void applyPaeth(const uint32_t* row, const uint32_t* above, size_t width, uint32_t* out) {
  for (size_t at = 0; at < 4 * width; at += hn::Lanes(kByteTag)) {
    const RowBytes left = bytesAt(row - 1, at);
    const RowBytes up = bytesAt(above, at);
    const RowBytes corner = bytesAt(above - 1, at);
    const RowBytes low = hn::Min(left, up);
    const RowBytes high = hn::Max(left, up);
    const RowBytes under = hn::SaturatedSub(corner, low);
    const RowBytes over = hn::SaturatedSub(high, corner);
    const auto nearLow = hn::SaturatedSub(over, hn::ShiftRight<1>(under)) == hn::Zero(kByteTag);
    const auto nearHigh = hn::SaturatedSub(under, hn::ShiftRight<1>(over)) == hn::Zero(kByteTag);
    const RowBytes guess = hn::IfThenElse(nearLow, low, hn::IfThenElse(nearHigh, high, corner));
    hn::StoreU(bytesAt(row, at) - guess, kByteTag, reinterpret_cast<uint8_t*>(out) + at);
  }
  std::fill_n(out + width, kSpareWords, 0);
}

// The Adler-32 of scanlines, which are never written out as bytes.
template <int Channels>
class ScanlineChecksum {
 public:
  uint32_t value() const { return second_ << 16 | first_; }

  // A null `row` is all zeros.
  void add(PngFilter filter, const uint32_t* row, size_t width) {
    first_ += static_cast<uint64_t>(filter);
    second_ += first_;
    for (size_t x = 0; x < width; x += kMostPixels) {
      const size_t count = std::min(kMostPixels, width - x);
      second_ += Channels * count * first_;
      if (row != nullptr) addPixels(row + x, count);
      first_ %= kModulus;
      second_ %= kModulus;
    }
  }

 private:
  static constexpr uint64_t kModulus = 65'521;
  static constexpr size_t kMostPixels = 128 * kWordLanes;  // So that 16 bits hold a lane's sums.

  void addPixels(const uint32_t* pixels, size_t count) {
    // A word holds two sums: of red and green, and of blue and alpha.
    Words sums = allWords(0);
    Words odds = sums;
    Words sumsOfSums = sums;
    Words sumsOfHighSums = sums;
    size_t x = 0;
    for (; x < count; x += kWordLanes) {
      const Words pixel = wordsAt(pixels + x);
      const Words odd = hn::ShiftRight<8>(pixel) & allWords(Channels == 4 ? 0xff00ff : 0xff);
      odds += odd;
      sums += odd + (pixel & allWords(0xff00ff));
      sumsOfSums += sums;
      sumsOfHighSums += hn::ShiftRight<16>(sums);
    }
    const Words high = hn::ShiftRight<16>(sums);
    const Words lanes = high + (sums & allWords(0xffff));
    const Words byChannel = high + high + hn::ShiftRight<16>(odds) + (odds & allWords(0xffff));
    const uint64_t total = sumOfWords(lanes);
    const uint64_t byVector =
        sumOfWords(sumsOfSums - hn::ShiftLeft<16>(sumsOfHighSums) + sumsOfHighSums);
    // Each byte counts once for each byte from it to the end.
    first_ += total;
    second_ += Channels * (kWordLanes * byVector - (x - count) * total) -
               sumOfWords(lanes * hn::Iota(kWordTag, 0) * allWords(Channels) + byChannel);
  }

  uint64_t first_ = 1;
  uint64_t second_ = 0;
};

template <int Channels>
uint32_t tokenizeRowsOf(const StraightImage& rows, std::span<const uint8_t> rowAbove,
                        PixelTokens& tokens) {
  constexpr int kRowsForOneChoice = 4;
  const size_t width = rows.width;
  const size_t stride = hwy::RoundUpTo(width + kSpareWords, kSpareWords);
  const WordArray memory(3 * stride);
  std::fill(memory.data() - 2, memory.data() + 3 * stride, 0);
  uint32_t* row = memory.data();
  uint32_t* above = row + stride;
  uint32_t* residuals = above + stride;
  std::ranges::copy(rowAbove, reinterpret_cast<uint8_t*>(above));

  ScanlineChecksum<Channels> checksum;
  PieceCoder<Channels> coder(rows.size(), tokens);
  bool predicts = false;
  for (int y = 0, sinceChoice = 0; y < rows.height; ++y) {
    if (std::memcmp(rows.row(y), above, rows.stride()) == 0) {
      checksum.add(PngFilter::Up, nullptr, width);
      coder.addRepeatedRow();
      sinceChoice = 0;
      continue;
    }
    std::memcpy(row, rows.row(y), rows.stride());
    if (sinceChoice++ % kRowsForOneChoice == 0) predicts = isWorthPredicting(row, width);
    if (predicts) applyPaeth(row, above, width, residuals);
    const PngFilter filter = predicts ? PngFilter::Paeth : PngFilter::None;
    checksum.add(filter, predicts ? residuals : row, width);
    coder.addRow(filter, predicts ? residuals : row);
    std::swap(row, above);
  }
  return checksum.value();
}

inline uint32_t tokenizeRows(const StraightImage& rows, std::span<const uint8_t> rowAbove,
                             PixelTokens& tokens) {
  OFFSTAGE_ASSERT(rows.hasAllRows() && rows.width > 0 && rowAbove.size() <= rows.stride());
  OFFSTAGE_ASSERT(tokens.hasRoomFor(rows.size()) && rows.byteSize() < INT32_MAX / 2);
  return tokens.channels() == 3 ? tokenizeRowsOf<3>(rows, rowAbove, tokens)
                                : tokenizeRowsOf<4>(rows, rowAbove, tokens);
}

}  // namespace offstage::renderer::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
