#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

// What the stages of writing a baseline JPEG hand to each other.
namespace offstage::renderer {

// For each place in a block's zigzag order, 8 times its row plus its column.
constexpr std::array<uint8_t, 64> kJpegZigzag = [] {
  std::array<uint8_t, 64> places{};
  size_t next = 0;
  for (int sum = 0; sum < 15; ++sum) {
    for (int i = sum < 8 ? 0 : sum - 7; i <= sum && i < 8; ++i) {
      places[next++] = sum % 2 == 0 ? 8 * (sum - i) + i : 8 * i + sum - i;
    }
  }
  return places;
}();

// How coarsely a picture is kept.
struct JpegQuantization {
  // The pixels that share one block of each chroma: 16 a side, or 8.
  int unitSide = 16;
  // For luma and for chroma, row by row.
  std::array<std::array<uint8_t, 64>, 2> steps{};
};

// A token's low half is 256 times a Huffman table's number, plus a symbol. Its high half has the
// bits that follow that symbol's code. The tables are luma's DC and AC, then chroma's.
using JpegToken = uint32_t;
constexpr size_t kJpegTables = 4;

// What runs on from one row of units to the next.
struct JpegTally {
  std::array<int, 3> lastMeans{};
  std::array<uint32_t, 256 * kJpegTables> counts{};
};

constexpr size_t mostJpegTokens(size_t width, size_t unitSide) {
  return (width + unitSide - 1) / unitSide * (unitSide * unitSide + 2 * 64);
}

}  // namespace offstage::renderer
