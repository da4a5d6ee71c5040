#pragma once

#include <gmock/gmock.h>

#include "tests/harness/rendering.hpp"

namespace offstage {

constexpr Rgba kClear{};
constexpr Rgba kRed{255, 0, 0, 255};
constexpr Rgba kLime{0, 255, 0, 255};
constexpr Rgba kBlue{0, 0, 255, 255};
constexpr Rgba kOpaqueWhite{255, 255, 255, 255};
constexpr Rgba kOpaqueBlack{0, 0, 0, 255};

inline StraightImage flatImage(PixelSize size, Rgba color) {
  return imageOf(size, [=](int, int) { return color; });
}

inline std::string flatPng(PixelSize size, Rgba color) { return pngOf(flatImage(size, color)); }

// An opaque colour that is far from its neighbours', so that a misplaced pixel shows.
inline Rgba noiseAt(int x, int y) { return {x * 53 % 256, y * 97 % 256, (x * y + 31) % 256, 255}; }

// Matches a colour within 2 levels.
inline auto isAbout(const Rgba& expected) {
  return testing::ResultOf(
      "distance from " + testing::PrintToString(expected),
      [=](const Rgba& color) { return distance(color, expected); }, testing::Le(2));
}

// In premultiplied levels of 255. The mean is over the whole frame.
struct Tolerance {
  int largest = 0;
  double mean = 255;
};

inline void expectClose(const StraightImage& actual, const StraightImage& expected,
                        Tolerance tolerance) {
  const Difference difference = differenceOf(actual, expected);
  EXPECT_LE(difference.largest, tolerance.largest);
  EXPECT_LE(difference.mean, tolerance.mean);
}

}  // namespace offstage
