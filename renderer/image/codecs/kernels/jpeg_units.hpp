// Highway includes this once for each set of instructions.
#if defined(OFFSTAGE_KERNELS_JPEG_UNITS) == defined(HWY_TARGET_TOGGLE)
#ifdef OFFSTAGE_KERNELS_JPEG_UNITS
#undef OFFSTAGE_KERNELS_JPEG_UNITS
#else
#define OFFSTAGE_KERNELS_JPEG_UNITS
#endif

#include <algorithm>
#include <cstring>
#include <span>

#include "renderer/image/bitmap.hpp"
#include "renderer/image/codecs/kernels/jpeg_blocks.hpp"

HWY_BEFORE_NAMESPACE();
namespace offstage::renderer::HWY_NAMESPACE {

// Neighbouring units of a JPEG, one in each lane. Each has `Side` pixels a side.
template <size_t Side>
class LaneUnits {
 public:
  static constexpr size_t kWidth = Side * kWordLanes;

  explicit LaneUnits(const JpegQuantization& quantization) {
    for (size_t i = 0; i < 64; ++i) {
      const float factor = 8 * kCosineFactors[i / 8] * kCosineFactors[i % 8];
      for (size_t table = 0; table < 2; ++table) {
        scales_[table][i] = 1 / (factor * static_cast<float>(quantization.steps[table][i]));
      }
    }
  }

  // The last row and column of `rows` stand in for what lies beyond them.
  void transform(const StraightImage& rows, int left, int top) {
    for (size_t y = 0; y < 8; ++y) {
      Sums sums;
      sums.luma.fill(allSamples(0));
      sums.redAndBlue.fill(allWords(0));
      for (size_t row = y * kBlocks; row < (y + 1) * kBlocks; ++row) {
        const int source = std::min(top + static_cast<int>(row), rows.height - 1);
        addLuma(row, columnsOf(rows.at(left, source), rows.width - left), sums);
      }
      addChroma(y, sums);
    }
    for (LaneBlocks& blocks : luma_) blocks.quantize(scales_[0], 128);
    for (LaneBlocks& blocks : chroma_) blocks.quantize(scales_[1], 0);
  }

  // `size` is how much of the picture there is from the first unit's corner on.
  JpegToken* tokenize(PixelSize size, JpegTally& tally, JpegToken* out) const {
    const size_t width = size.width;
    const size_t height = size.height;
    for (size_t lane = 0; lane < kWordLanes && lane * Side < width; ++lane) {
      for (size_t i = 0; i < luma_.size(); ++i) {
        if (lane * Side + 8 * (i % kBlocks) < width && 8 * (i / kBlocks) < height) {
          out = luma_[i].tokenize(lane, 0, tally, out);
          continue;
        }
        // Nobody sees this block, so it has the last one's mean and nothing else.
        for (const JpegToken token : {0, 256}) ++tally.counts[*out++ = token];
      }
      for (int i = 0; i < 2; ++i) out = chroma_[i].tokenize(lane, 1 + i, tally, out);
    }
    return out;
  }

 private:
  static constexpr size_t kBlocks = Side / 8;  // Of luma, across or down.

  using Columns = std::array<Words, Side>;
  // Of the pixels under each sample in a row of chroma.
  struct Sums {
    EightSamples luma;
    std::array<Words, 8> redAndBlue;
  };

  static HWY_INLINE Samples samplesOf(Words words) {
    return hn::ConvertTo(kFloatTag, hn::BitCast(kIntTag, words));
  }

  static HWY_INLINE Words pixelsAt(const uint8_t* row, size_t x) {
    return wordsAt(reinterpret_cast<const uint32_t*>(row) + x);
  }

  static HWY_NOINLINE Columns paddedRow(const uint8_t* pixels, size_t count) {
    const size_t whole = count / kWordLanes;
    std::array<uint32_t, kWordLanes> rest;
    for (size_t i = 0; i < kWordLanes; ++i) {
      std::memcpy(&rest[i], pixels + 4 * std::min(whole * kWordLanes + i, count - 1), 4);
    }
    Columns vectors;
    for (size_t i = 0; i < Side; ++i) {
      vectors[i] = i < whole ? pixelsAt(pixels, i * kWordLanes) : allWords(rest.back());
    }
    vectors[whole] = wordsAt(rest.data());
    return vectors;
  }

  // Vector x gets column x of each unit.
  static HWY_INLINE Columns columnsOf(const uint8_t* pixels, size_t count) {
    Columns columns;
    if (count < kWidth) {
      columns = paddedRow(pixels, count);
    } else {
#pragma GCC unroll 16
      for (size_t x = 0; x < Side; ++x) columns[x] = pixelsAt(pixels, x * kWordLanes);
    }
#if HWY_TARGET != HWY_SCALAR
#pragma GCC unroll 4
    for (size_t apart = 1; apart < Side; apart *= 2) {
      const Columns mixed = columns;
#pragma GCC unroll 8
      for (size_t x = 0; x < Side / 2; ++x) {
        columns[x] = hn::ConcatEven(kWordTag, mixed[2 * x + 1], mixed[2 * x]);
        columns[Side / 2 + x] = hn::ConcatOdd(kWordTag, mixed[2 * x + 1], mixed[2 * x]);
      }
    }
#endif
    return columns;
  }

  HWY_INLINE void addLuma(size_t row, const Columns& columns, Sums& sums) {
#pragma GCC unroll 2
    for (size_t block = 0; block < kBlocks; ++block) {
      EightSamples luma;
#pragma GCC unroll 8
      for (size_t x = 0; x < 8; ++x) {
        const Words pixel = columns[8 * block + x];
        luma[x] = samplesOf(pixel & allWords(0xff)) * allSamples(0.299F) +
                  samplesOf(pixel & allWords(0xff00)) * allSamples(0.587F / 0x100) +
                  samplesOf(pixel & allWords(0xff0000)) * allSamples(0.114F / 0x10000);
        sums.luma[(8 * block + x) / kBlocks] += luma[x];
        sums.redAndBlue[(8 * block + x) / kBlocks] += pixel & allWords(0xff00ff);
      }
      luma_[row / 8 * kBlocks + block].setRow(row % 8, luma);
    }
  }

  HWY_INLINE void addChroma(size_t row, const Sums& sums) {
    constexpr float kShare = 1.0F / (kBlocks * kBlocks);
    EightSamples blue;
    EightSamples red;
#pragma GCC unroll 8
    for (size_t x = 0; x < 8; ++x) {
      const Words both = sums.redAndBlue[x];
      blue[x] = (samplesOf(hn::ShiftRight<16>(both)) - sums.luma[x]) * allSamples(kShare / 1.772F);
      red[x] = (samplesOf(both & allWords(0xffff)) - sums.luma[x]) * allSamples(kShare / 1.402F);
    }
    chroma_[0].setRow(row, blue);
    chroma_[1].setRow(row, red);
  }

  std::array<LaneBlocks, kBlocks * kBlocks> luma_;
  std::array<LaneBlocks, 2> chroma_;
  std::array<std::array<float, 64>, 2> scales_;
};

template <size_t Side>
JpegToken* tokenizeUnitsOf(const StraightImage& rows, int top, const JpegQuantization& quantization,
                           JpegTally& tally, JpegToken* out) {
  LaneUnits<Side> units(quantization);
  for (int left = 0; left < rows.width; left += LaneUnits<Side>::kWidth) {
    units.transform(rows, left, top);
    out = units.tokenize({rows.width - left, rows.height - top}, tally, out);
  }
  return out;
}

inline std::span<JpegToken> tokenizeUnits(const StraightImage& rows, int top,
                                          const JpegQuantization& quantization, JpegTally& tally,
                                          std::span<JpegToken> room) {
  const int side = quantization.unitSide;
  OFFSTAGE_ASSERT(rows.hasAllRows() && top >= 0 && top < rows.height && (side == 8 || side == 16));
  OFFSTAGE_ASSERT(room.size() >= mostJpegTokens(rows.width, side));
  const auto tokenize = side == 8 ? tokenizeUnitsOf<8> : tokenizeUnitsOf<16>;
  return {room.data(), tokenize(rows, top, quantization, tally, room.data())};
}

}  // namespace offstage::renderer::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
