#pragma once

#include <limits>
#include <span>

#include "renderer/image/bitmap.hpp"

namespace offstage::renderer {

// Which source pixels make each pixel of a result, along one axis.
class AxisWeights {
 public:
  struct Taps {
    int first;
    std::span<const float> weights;
  };

  // The next pixel is made of those from `first` on, in these proportions.
  void add(int first, std::span<const double> shares);

  Taps operator[](int i) const {
    return {firsts_[i], {&weights_[offsets_[i]], offsets_[i + 1] - offsets_[i]}};
  }
  int count() const { return static_cast<int>(firsts_.size()); }
  // The range of source pixels that is read.
  int lowest() const { return lowest_; }
  int end() const { return end_; }

 private:
  std::vector<int> firsts_;
  std::vector<size_t> offsets_{0};
  std::vector<float> weights_;
  int lowest_ = std::numeric_limits<int>::max();
  int end_ = 0;
};

// Filters the premultiplied `pixels` of an image of `size` with any weights.
PremultipliedImage weightedSums(const uint8_t* pixels, PixelSize size, const AxisWeights& across,
                                const AxisWeights& down);

// Resizes `crop`, which may be fractional, without aliasing. It reads only the pixels that the
// crop touches. A whole-pixel crop at its own size is an exact copy.
PremultipliedImage resample(const PremultipliedImage& image, const Rect& crop, PixelSize size);

// The same, reading only the pixels in `readable`, whose edges stand in for what lies beyond.
PremultipliedImage resample(const PremultipliedImage& image, const Rect& crop, PixelSize size,
                            const PixelRect& readable);

// The same, from a `part` that has only the pixels in `held`. Which part it is changes no rounding.
PremultipliedImage resamplePart(const PremultipliedImage& part, const PixelRect& held,
                                const Rect& crop, PixelSize size, const PixelRect& readable);

// A little softer, and leaves no faint ring round a shape, which trimming would have to keep.
PremultipliedImage resampleWithoutHalo(const PremultipliedImage& image, PixelSize size);

StraightImage resampleNearest(const StraightImage& image, PixelSize size);

}  // namespace offstage::renderer
