#pragma once

#include <limits>
#include <span>
#include <vector>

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

// What becomes of levels below zero between the two filters.
enum class Negatives { Kept, Dropped };

// Filters premultiplied pixels down, and then across. It checks no bounds.
PremultipliedImage filterBothWays(const uint8_t* pixels, size_t stride, const AxisWeights& across,
                                  const AxisWeights& down, Negatives negatives);

// The same for all the `pixels` of an image of `size`. It checks that the weights lie inside it.
PremultipliedImage weightedSums(const uint8_t* pixels, PixelSize size, const AxisWeights& across,
                                const AxisWeights& down);

}  // namespace offstage::renderer
