#pragma once

#include <array>
#include <span>

#include "renderer/image/bitmap.hpp"

namespace offstage::renderer {

// The values are PNG's.
enum class PngFilter : uint8_t { None = 0, Up = 2, Paeth = 4 };

// Turns the rows of an image, from the top, into PNG scanlines.
class PngRowFilter {
 public:
  // With 3 channels, alpha is dropped.
  PngRowFilter(const StraightImage& image, int channels);

  size_t scanlineSize() const { return rowSize_ + 1; }
  void writeNext(std::span<uint8_t> out);

 private:
  const StraightImage& image_;
  int channels_;
  size_t rowSize_;
  int y_ = 0;
  std::array<std::vector<uint8_t>, 2> rows_;  // This row and the last, with a margin of zeros.
};

}  // namespace offstage::renderer
