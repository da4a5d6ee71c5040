#pragma once

#include <vector>

#include "renderer/image/bitmap.hpp"

namespace offstage::renderer {

// Makes a shrunk area of an image from its rows as a decoder gives them, so that the whole image is
// never held. A shrunk pixel is the mean of its box, weighted by alpha.
class RowCollector {
 public:
  static constexpr int kLargestShrink = 8;

  // `area` is in the shrunk image.
  RowCollector(PixelSize source, int shrink, const PixelRect& area);

  // The pixels that it needs.
  PixelRect sourceArea() const { return source_; }

  // Rows come in order. `row` runs from the image's left edge to the right of sourceArea().
  void add(int y, const uint8_t* row);
  StraightImage take() { return std::move(image_); }

 private:
  // Fills `sumsByAlpha_` from the index `first` on, for the rows so far, which were all opaque.
  void weighByAlpha(size_t first);
  void finishRow(int y, int rows);

  int shrink_;
  PixelRect source_;
  StraightImage image_;
  // For each channel of each column, over the rows of one box so far.
  std::vector<uint16_t> sums_;
  std::vector<uint32_t> sumsByAlpha_;  // Not kept while `opaque_`.
  bool opaque_ = true;
};

}  // namespace offstage::renderer
