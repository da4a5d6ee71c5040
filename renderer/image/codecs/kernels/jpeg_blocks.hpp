// Highway includes this once for each set of instructions.
#if defined(OFFSTAGE_KERNELS_JPEG_BLOCKS) == defined(HWY_TARGET_TOGGLE)
#ifdef OFFSTAGE_KERNELS_JPEG_BLOCKS
#undef OFFSTAGE_KERNELS_JPEG_BLOCKS
#else
#define OFFSTAGE_KERNELS_JPEG_BLOCKS
#endif

#include <array>
#include <bit>
#include <cstdlib>
#include <utility>

#include "renderer/image/codecs/kernels/jpeg_symbols.hpp"
#include "renderer/image/codecs/kernels/word_lists.hpp"

HWY_BEFORE_NAMESPACE();
namespace offstage::renderer::HWY_NAMESPACE {

using Samples = hn::Vec<decltype(kFloatTag)>;
using EightSamples = std::array<Samples, 8>;

HWY_INLINE Samples allSamples(float value) { return hn::Set(kFloatTag, value); }

// The cosine transform of Arai, Agui and Nakajima. It leaves each result too large by its factor.
constexpr std::array kCosineFactors{1.0F, 1.387039845F, 1.306562965F, 1.175875602F,
                                    1.0F, 0.785694958F, 0.541196100F, 0.275899379F};
HWY_INLINE EightSamples cosineTransform(const EightSamples& x) {
  const Samples root = allSamples(0.707106781F);
  const Samples sum0 = x[0] + x[7], step0 = x[0] - x[7];
  const Samples sum1 = x[1] + x[6], step1 = x[1] - x[6];
  const Samples sum2 = x[2] + x[5], step2 = x[2] - x[5];
  const Samples sum3 = x[3] + x[4], step3 = x[3] - x[4];

  const Samples outer = sum0 + sum3, inner = sum1 + sum2, bend = sum0 - sum3;
  const Samples turn = (sum1 - sum2 + bend) * root;

  const Samples near = step3 + step2, far = step1 + step0, middle = (step2 + step1) * root;
  const Samples shared = (near - far) * allSamples(0.382683433F);
  const Samples small = near * allSamples(0.541196100F) + shared;
  const Samples large = far * allSamples(1.306562965F) + shared;
  const Samples high = step0 + middle, low = step0 - middle;
  return {outer + inner, high + large, bend + turn, low - small,
          outer - inner, low + small,  bend - turn, high - large};
}

// One block of 8 by 8 samples in each lane, so that no step moves anything between lanes.
class LaneBlocks {
 public:
  HWY_INLINE void setRow(size_t y, const EightSamples& samples) {
    const EightSamples row = cosineTransform(samples);
#pragma GCC unroll 8
    for (size_t x = 0; x < 8; ++x) store(8 * y + x, hn::BitCast(kWordTag, row[x]));
  }

  // Once all rows are set. `middle` is the level that counts as zero.
  void quantize(const std::array<float, 64>& scales, float middle) {
    for (size_t x = 0; x < 8; ++x) {
      EightSamples column;
#pragma GCC unroll 8
      for (size_t y = 0; y < 8; ++y) column[y] = hn::BitCast(kFloatTag, load(8 * y + x));
      column = cosineTransform(column);
      if (x == 0) column[0] -= allSamples(64 * middle);
#pragma GCC unroll 8
      for (size_t y = 0; y < 8; ++y) {
        const Samples level = column[y] * allSamples(scales[8 * y + x]) + allSamples(kRounder);
        store(8 * y + x, hn::BitCast(kWordTag, level));
      }
    }
    const Words zero = hn::BitCast(kWordTag, allSamples(kRounder));
    Words low = allWords(0);
    Words high = low;
#pragma GCC unroll 32
    for (size_t i = 0; i < 32; ++i) {
      low = hn::IfThenElse(load(kJpegZigzag[i]) == zero, low, low | allWords(1U << i));
      high = hn::IfThenElse(load(kJpegZigzag[32 + i]) == zero, high, high | allWords(1U << i));
    }
    storeWords(low, nonZero_[0].data());
    storeWords(high, nonZero_[1].data());
  }

  // `component` is 0 for luma. Returns the end of the tokens, of which there are at most 64.
  HWY_INLINE JpegToken* tokenize(size_t lane, int component, JpegTally& tally,
                                 JpegToken* out) const {
    constexpr uint32_t kEndOfBlock = 0x00;
    constexpr uint32_t kSixteenZeros = 0xf0;
    const uint32_t dcTable = component == 0 ? 0 : 512;
    const uint32_t acTable = dcTable + 256;
    const auto add = [&](uint32_t entry, int value) HWY_ATTR {
      // A negative value is sent as its magnitude with each bit turned.
      const auto size = static_cast<uint32_t>(std::bit_width(2U * std::abs(value) + 1) - 1);
      const uint32_t bits = (value + (value >> 31)) & ((1U << size) - 1);
      ++tally.counts[entry + size];
      *out++ = bits << 16 | (entry + size);
    };
    const int mean = levelAt(0, lane);
    add(dcTable, mean - std::exchange(tally.lastMeans[component], mean));
    uint32_t next = 1;
    uint64_t rest = (uint64_t{nonZero_[1][lane]} << 32 | nonZero_[0][lane]) & ~uint64_t{1};
    for (; rest != 0; rest &= rest - 1) {
      const uint32_t at = std::countr_zero(rest);
      for (; at - next >= 16; next += 16) add(acTable + kSixteenZeros, 0);
      add(acTable + 16 * (at - next), levelAt(kJpegZigzag[at], lane));
      next = at + 1;
    }
    if (next < 64) add(acTable + kEndOfBlock, 0);
    return out;
  }

 private:
  // Adding this leaves the nearest whole number in a float's low bits.
  static constexpr float kRounder = 3 << 22;

  HWY_INLINE Words load(size_t place) const { return wordsAt(values_[place].data()); }
  HWY_INLINE void store(size_t place, Words words) { storeWords(words, values_[place].data()); }
  int levelAt(size_t place, size_t lane) const {
    return static_cast<int16_t>(values_[place][lane]);
  }

  alignas(64) std::array<std::array<uint32_t, kWordLanes>, 64> values_;  // The bits of floats.
  std::array<std::array<uint32_t, kWordLanes>, 2> nonZero_;  // A bit for each place in the zigzag.
};

}  // namespace offstage::renderer::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
