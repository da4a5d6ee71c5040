// Highway includes this once for each set of instructions.
#if defined(OFFSTAGE_SIMD_BLUR) == defined(HWY_TARGET_TOGGLE)
#ifdef OFFSTAGE_SIMD_BLUR
#undef OFFSTAGE_SIMD_BLUR
#else
#define OFFSTAGE_SIMD_BLUR
#endif

#include <algorithm>
#include <cmath>

#include "protocol/base/assert.hpp"
#include "renderer/simd/kernels/bytes.hpp"

HWY_BEFORE_NAMESPACE();
namespace offstage::renderer::HWY_NAMESPACE {

// Gives an image under a job's pixels, blurred along one axis, a row at a time.
class BlurRows {
 public:
  BlurRows(const PixelBuffer& image, const Float4* constants)
      : image_(image),
        across_(constants[0][0] != 0),
        shiftX_(static_cast<int>(constants[1][0])),
        shiftY_(static_cast<int>(constants[1][1])),
        confines_(texelsWithCenters(constants[2]).intersected(image.texels())) {
    OFFSTAGE_ASSERT(!confines_.empty());
    for (int i = 0; i < 4; ++i) addPair(constants[3][i], constants[4][i]);
    addPair(constants[0][2], constants[0][3]);
  }

  const uint32_t* row(int left, int count, int y) {
    findNeighbors(left + shiftX_, count, y + shiftY_);
    for (int i = 0; i < count; i += kLanes) {
      Colors sum = allColors({});
      for (int pair = 0; pair < pairCount_; ++pair) {
        const auto [offset, weight] = pairs_[pair];
        sum = plus(sum, times(plus(tapAt(i, -offset), tapAt(i, offset)), all(weight)));
      }
      storeWords(pixelsOf(saturate(sum)), &result_[i]);
    }
    return result_.data();
  }

 private:
  static constexpr int kReach = 10;

  // A tap on each side of the pixel.
  struct Pair {
    int offset;  // In 256ths of a texel.
    float weight;
  };

  // The centres of a single row or column enclose nothing, so they cannot just be rounded out.
  static PixelRect texelsWithCenters(const Float4& centers) {
    return roundOut(Rect{centers[0], centers[1], centers[2], centers[3]}.inflated(0.5));
  }

  void addPair(float offset, float weight) {
    OFFSTAGE_ASSERT(offset >= 0 && offset < kReach);
    if (weight > 0) pairs_[pairCount_++] = {static_cast<int>(offset * 256), weight};
  }

  const uint32_t* confinedRow(int y) const {
    return image_.pixels(std::clamp(y, confines_.top, confines_.bottom - 1));
  }

  void findNeighbors(int x, int count, int y) {
    const uint32_t* own = confinedRow(y) + std::clamp(x, confines_.left, confines_.right);
    if (!across_) {
      OFFSTAGE_ASSERT(x >= confines_.left && x + count <= confines_.right);
    } else if (x - kReach < confines_.left || x + count + kReach > confines_.right) {
      const uint32_t* texels = confinedRow(y);
      for (int i = 0; i < count + 2 * kReach; ++i) {
        extended_[i] = texels[std::clamp(x - kReach + i, confines_.left, confines_.right - 1)];
      }
      own = &extended_[kReach];
    }
    for (int step = -kReach; step <= kReach; ++step) {
      neighbors_[kReach + step] = across_ ? own + step : confinedRow(y + step) + x;
    }
  }

  HWY_INLINE Colors tapAt(int i, int offset) const {
    const int before = kReach + (offset >> 8);
    return colorsOf(filterBetween(wordsAt(neighbors_[before] + i),
                                  wordsAt(neighbors_[before + 1] + i),
                                  filterWeightAt(allWords(offset))));
  }

  const PixelBuffer& image_;
  bool across_;
  int shiftX_;
  int shiftY_;
  PixelRect confines_;
  std::array<Pair, 5> pairs_{};
  int pairCount_ = 0;
  std::array<const uint32_t*, 2 * kReach + 1> neighbors_{};  // The row, moved by each step.
  std::array<uint32_t, kWidestJob + kMostLanes + 2 * kReach> extended_;
  Row<uint32_t> result_;
};

}  // namespace offstage::renderer::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
