// Highway includes this once for each set of instructions.
#if defined(OFFSTAGE_SIMD_FRAGMENTS) == defined(HWY_TARGET_TOGGLE)
#ifdef OFFSTAGE_SIMD_FRAGMENTS
#undef OFFSTAGE_SIMD_FRAGMENTS
#else
#define OFFSTAGE_SIMD_FRAGMENTS
#endif

#include <optional>

#include "renderer/simd/kernels/blend_modes.hpp"
#include "renderer/simd/kernels/blur.hpp"
#include "renderer/simd/kernels/coverage.hpp"
#include "renderer/simd/kernels/fill.hpp"
#include "renderer/simd/kernels/image.hpp"

HWY_BEFORE_NAMESPACE();
namespace offstage::renderer::HWY_NAMESPACE {

// Each class gives a job's source pixels: `startRow` begins a row, and `at` counts from its left.
// The first three are quicker ways to the bytes that the last would give.

class PlainColor {
 public:
  explicit PlainColor(const Float4& color) : pixels_(pixelsOf(saturate(allColors(color)))) {}
  HWY_INLINE void startRow(int /*left*/, int /*count*/, int /*y*/) {}
  HWY_INLINE Words at(int /*i*/) const { return pixels_; }

 private:
  Words pixels_;
};

// `shade` gives the pixels for some levels of a mask.
template <typename Shade>
class MaskedColor {
 public:
  MaskedColor(MaskRows& rows, Shade shade) : shade_(shade), rows_(rows) {}
  HWY_INLINE void startRow(int left, int count, int y) { row_ = rows_.row(left, count, y); }
  HWY_INLINE Words at(int i) const { return shade_(levelsAt(row_ + i)); }

 private:
  Shade shade_;
  MaskRows& rows_;
  const uint8_t* row_ = nullptr;
};

template <typename Rows>
class PlainImage {
 public:
  explicit PlainImage(Rows& rows) : rows_(rows) {}
  HWY_INLINE void startRow(int left, int count, int y) { row_ = rows_.row(left, count, y); }
  HWY_INLINE Words at(int i) const { return wordsAt(row_ + i); }

 private:
  Rows& rows_;
  const uint32_t* row_ = nullptr;
};

// Colour x fill x image x coverage x clip, step for step as in patch.frag.
class AnyFragment {
 public:
  AnyFragment(const CallInputs& call, const PatchJob& job)
      : call_(call),
        program_(call.program),
        constants_(job.constants),
        coverageConstants_(constants_ + 1 + program_.fillConstants() + program_.imageConstants()) {
    if (job.covered) program_.coverage = Coverage::Full;
    if (program_.coverage == Coverage::Masked) masks_.emplace(job, *coverageConstants_);
    if (program_.filter != Filter::None) {
      images_.emplace(program_, *call.image, constants_ + 1 + program_.fillConstants());
    }
  }

  HWY_INLINE void startRow(int left, int count, int y) {
    left_ = left;
    y_ = centerOf(y);
    if (images_) image_ = images_->row(left, count, y);
    if (masks_) mask_ = masks_->row(left, count, y);
    if (program_.clipped) clip_ = call_.clip->at(left, y);
    if (program_.mix != protocol::Blend::Normal) backdrop_ = call_.backdrop->at(left, y);
  }

  HWY_INLINE Words at(int i) const {
    const Floats x = centersFrom(left_ + i);
    Colors color = times(allColors(constants_[0]), paintAt(i, x));
    if (mask_ != nullptr) {
      color = times(color, unitsOf(levelsAt(mask_ + i)));
    } else if (program_.coverage != Coverage::Full) {
      color = times(color, coverageAt(program_.coverage, coverageConstants_, x, y_));
    }
    if (clip_ != nullptr) color = times(color, alphaOf(wordsAt(clip_ + i)));
    if (backdrop_ != nullptr) {
      color = mixWithBackdrop(program_.mix, color, colorsOf(wordsAt(backdrop_ + i)));
    }
    return pixelsOf(saturate(color));
  }

 private:
  static HWY_INLINE Floats weightedSum(const Float4& row, const Colors& c) {
    return all(row[3]) * c.a + all(row[2]) * c.b + all(row[1]) * c.g + all(row[0]) * c.r;
  }

  HWY_INLINE Colors imageAt(int i) const {
    const Colors texel = colorsOf(wordsAt(image_ + i));
    if (program_.channels == Channels::Color) return texel;
    Floats a = texel.a;
    if (program_.channels == Channels::AlphaAboveThreshold) {
      a = hn::IfThenElseZero(a > all(constants_[0][0]), all(1));
    } else if (program_.channels == Channels::Luminance) {
      a = weightedSum({0.2125F, 0.7154F, 0.0721F, 0}, texel);
    }
    return {a, a, a, a};
  }

  HWY_INLINE Colors paintAt(int i, Floats x) const {
    Colors c = allColors({1, 1, 1, 1});
    if (program_.fill != Fill::Solid) c = fillAt(call_, constants_ + 1, x, y_);
    if (image_ != nullptr) c = times(c, imageAt(i));
    for (int m = 0; m < program_.matrices; ++m) {
      const ColorMatrix& rows = call_.colorFilter->matrices[m];
      c = {clamp(weightedSum(rows[0], c), all(0), c.a), clamp(weightedSum(rows[1], c), all(0), c.a),
           clamp(weightedSum(rows[2], c), all(0), c.a), c.a};
    }
    return c;
  }

  const CallInputs& call_;
  Program program_;
  const Float4* constants_;
  const Float4* coverageConstants_;
  int left_ = 0;
  float y_ = 0;
  const uint32_t* image_ = nullptr;
  const uint8_t* mask_ = nullptr;
  const uint32_t* clip_ = nullptr;
  const uint32_t* backdrop_ = nullptr;
  std::optional<MaskRows> masks_;
  std::optional<ImageRows> images_;
};

}  // namespace offstage::renderer::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
