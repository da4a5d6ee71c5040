#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace offstage::renderer {

// The values are PNG's.
enum class PngFilter : uint8_t { None = 0, Up = 2, Paeth = 4 };

// Turns rows of straight RGBA into PNG scanlines.
class PngRowFilter {
 public:
  // With 3 channels, alpha is dropped.
  PngRowFilter(int width, int channels);

  size_t scanlineSize() const { return rowSize_ + 1; }
  // Before the first row, unless that is the top of the picture.
  void setRowAbove(const uint8_t* pixels) { load(pixels); }
  void writeNext(const uint8_t* pixels, std::span<uint8_t> out);

 private:
  void load(const uint8_t* pixels);

  int width_;
  int channels_;
  size_t rowSize_;
  std::array<std::vector<uint8_t>, 2> rows_;  // This row and the last, with a margin of zeros.
};

}  // namespace offstage::renderer
