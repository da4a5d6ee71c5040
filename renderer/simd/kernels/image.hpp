// Highway includes this once for each set of instructions.
#if defined(OFFSTAGE_SIMD_IMAGE) == defined(HWY_TARGET_TOGGLE)
#ifdef OFFSTAGE_SIMD_IMAGE
#undef OFFSTAGE_SIMD_IMAGE
#else
#define OFFSTAGE_SIMD_IMAGE
#endif

#include <algorithm>
#include <cmath>
#include <cstring>

#include "renderer/simd/kernels/bytes.hpp"

HWY_BEFORE_NAMESPACE();
namespace offstage::renderer::HWY_NAMESPACE {

// Gives the nearest or the bilinear texels of an image under a job's pixels, a row at a time.
class ImageRows {
 public:
  ImageRows(const Program& program, const PixelBuffer& image, const Float4* constants)
      : image_(image),
        map_(constants),
        bilinear_(program.filter == Filter::Bilinear),
        repeats_(program.repeat),
        upright_(constants[0][1] == 0 && constants[0][2] == 0),
        onlyMoved_(constants[0] == Float4{1, 0, 0, 1} && !repeats_ && isWhole(constants[1][0]) &&
                   isWhole(constants[1][1])),
        confines_{confinesAlong(0, image.bounds().width()),
                  confinesAlong(1, image.bounds().height())} {}

  const uint32_t* row(int left, int count, int y) {
    if (const uint32_t* texels = onlyMoved_ ? unchangedRow(left, count, y) : nullptr) return texels;
    bilinear_ ? filterRow(left, count, centerOf(y)) : pickRow(left, count, centerOf(y));
    return result_.data();
  }

 private:
  struct Range {
    float low;
    float high;
  };
  // Which texels `upper_` and `lower_` were filtered from.
  struct Held {
    int left = 0;
    int count = 0;
    uint32_t row = 0;
    bool operator==(const Held&) const = default;
  };

  static bool isWhole(float value) { return value == std::floor(value); }
  float slotAlong(int axis) const { return map_[1][2 + axis]; }

  // The patch's own, kept to the centres of the texture's texels.
  Range confinesAlong(int axis, int texels) const {
    const float first = 0.5F - slotAlong(axis);
    const float last = first + static_cast<float>(texels - 1);
    const float end = map_[2][2 + axis] - (repeats_ ? 1.0F / 256 : 0);
    return {std::clamp(map_[2][axis], first, last), std::clamp(end, first, last)};
  }

  const uint32_t* unchangedRow(int left, int count, int y) const {
    const float u = centerOf(left) + map_[1][0];
    const float v = centerOf(y) + map_[1][1];
    const bool inside = u >= confines_[0].low && v >= confines_[1].low && v <= confines_[1].high &&
                        u + static_cast<float>(count - 1) <= confines_[0].high;
    if (!inside) return nullptr;
    return image_.pixels(static_cast<int>(v + slotAlong(1))) + static_cast<int>(u + slotAlong(0));
  }

  // In the image's own texels.
  HWY_INLINE Floats placeAlong(int axis, Floats x, float y) const {
    Floats place = mapped(map_, axis, x, y);
    if (repeats_) {
      const Floats start = all(map_[2][axis]);
      const Floats period = all(map_[2][2 + axis]) - start;
      place = start + (place - start - period * hn::Floor((place - start) / period));
    }
    return clamp(place, all(confines_[axis].low), all(confines_[axis].high));
  }

  // In 256ths of a texel, from the centre of the texture's first.
  HWY_INLINE Words finePlaceAlong(int axis, Floats x, float y) const {
    return rounded(placeAlong(axis, x, y) * all(256)) +
           allWords(static_cast<int>(slotAlong(axis)) * 256 - 128);
  }

  // It is inside the texture whatever the constants are.
  HWY_INLINE Words indexOf(Words column, Words row) const {
    const auto stride = static_cast<uint32_t>(image_.pixelStride());
    const uint32_t last = stride * (image_.bounds().height() - 1) + image_.bounds().width() - 1;
    return hn::Min(row * allWords(stride) + column, allWords(last));
  }

  void pickRow(int left, int count, float y) {
    for (int i = 0; i < count; i += kLanes) {
      const Floats x = centersFrom(left + i);
      storeWords(indexOf(rounded(hn::Floor(placeAlong(0, x, y)) + all(slotAlong(0))),
                         rounded(hn::Floor(placeAlong(1, x, y)) + all(slotAlong(1)))),
                 &indices_[i]);
    }
    const uint32_t* texels = image_.pixels(0);
    for (int i = 0; i < count; ++i) result_[i] = texels[indices_[i]];
  }

  void filterRow(int left, int count, float y) {
    if (!upright_) {
      filterAcross(left, count, y);
      for (int i = 0; i < count; i += kLanes) filterDown(i, wordsAt(&weightsDown_[i]));
      return;
    }
    // Several rows of an enlarged image lie between the same two rows of texels.
    const Words down = finePlaceAlong(1, all(0), y);
    const Held wanted{left, count, hn::GetLane(down) >> 8};
    if (wanted != held_) filterAcross(left, count, y);
    held_ = wanted;
    for (int i = 0; i < count; i += kLanes) filterDown(i, filterWeightAt(down));
  }

  HWY_INLINE void filterDown(int i, Words weight) {
    storeWords(filterBetween(wordsAt(&upper_[i]), wordsAt(&lower_[i]), weight), &result_[i]);
  }

  void filterAcross(int left, int count, float y) {
    for (int i = 0; i < count; i += kLanes) {
      const Floats x = centersFrom(left + i);
      const Words across = finePlaceAlong(0, x, y);
      const Words down = finePlaceAlong(1, x, y);
      storeWords(indexOf(hn::ShiftRight<8>(across), hn::ShiftRight<8>(down)), &indices_[i]);
      storeWords(filterWeightAt(across), &weightsAcross_[i]);
      storeWords(filterWeightAt(down), &weightsDown_[i]);
    }
    // One load gets two neighbours. That beats gathers, which some processors do very slowly.
    std::array<std::array<uint32_t, 2 * (kWidestJob + kMostLanes)>, 2> pairs;
    const uint32_t* upper = image_.pixels(0);
    const uint32_t* lower = image_.pixels(1);
#pragma GCC unroll 4
    for (int i = 0; i < count; ++i) {
      std::memcpy(&pairs[0][2 * i], upper + indices_[i], 2 * sizeof(uint32_t));
      std::memcpy(&pairs[1][2 * i], lower + indices_[i], 2 * sizeof(uint32_t));
    }
    for (int i = 0; i < count; i += kLanes) {
      storeWords(filterPairs(&pairs[0][2 * i], wordsAt(&weightsAcross_[i])), &upper_[i]);
      storeWords(filterPairs(&pairs[1][2 * i], wordsAt(&weightsAcross_[i])), &lower_[i]);
    }
  }

  static HWY_INLINE Words filterPairs(const uint32_t* pairs, Words weight) {
    Words first;
    Words second;
    hn::LoadInterleaved2(kWordTag, pairs, first, second);
    return filterBetween(first, second, weight);
  }

  const PixelBuffer& image_;
  const Float4* map_;
  bool bilinear_;
  bool repeats_;
  bool upright_;
  bool onlyMoved_;
  std::array<Range, 2> confines_;
  Held held_;
  Row<uint32_t> indices_;
  Row<uint32_t> weightsAcross_;
  Row<uint32_t> weightsDown_;
  Row<uint32_t> upper_;
  Row<uint32_t> lower_;
  Row<uint32_t> result_;
};

}  // namespace offstage::renderer::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
