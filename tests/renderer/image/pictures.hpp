#pragma once

#include <gmock/gmock.h>

#include <array>
#include <functional>
#include <random>

#include "renderer/image/ops/bands.hpp"
#include "tests/error_of.hpp"

// Pictures for the programs that do not link the renderer, and so cannot use tests/harness.
namespace offstage {

using Levels = std::array<int, 4>;

template <typename Animation>
void addFrame(Animation& animation, const StraightImage& frame) {
  ImageBands bands(frame);
  animation.add(bands);
}

template <typename Image = StraightImage>
Image picture(PixelSize size, const std::function<Levels(int x, int y)>& colorAt) {
  Image image(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) std::ranges::copy(colorAt(x, y), image.at(x, y));
  }
  return image;
}

template <typename Image = StraightImage>
Image flatPicture(PixelSize size, Levels color) {
  return picture<Image>(size, [&](int, int) { return color; });
}

// Opaque waves of colour under grain, so that every block has detail.
inline StraightImage grainyWaves(PixelSize size, int seed = 0) {
  std::minstd_rand random(seed + 1);
  const auto level = [&](int at) {
    return std::abs(at % 360 - 180) + static_cast<int>(random() % 60);
  };
  return picture(
      size, [&](int x, int y) { return Levels{level(3 * x), level(2 * y), level(x + y), 255}; });
}

template <typename Image>
Levels levelsAt(const Image& image, int x, int y) {
  const uint8_t* pixel = image.at(x, y);
  return {pixel[0], pixel[1], pixel[2], pixel[3]};
}

// The largest difference in any channel; 256 for pictures of different sizes.
template <typename Image>
int distance(const Image& a, const Image& b) {
  if (a.size() != b.size()) return 256;
  int largest = 0;
  for (size_t i = 0; i < a.bytes.size(); ++i) {
    largest = std::max(largest, std::abs(a.bytes[i] - b.bytes[i]));
  }
  return largest;
}

template <typename Image>
int distanceFromColor(const Image& image, Levels color) {
  return distance(image, flatPicture<Image>(image.size(), color));
}

inline std::string bytesOfLevels(std::initializer_list<int> levels) {
  return {levels.begin(), levels.end()};
}

inline StraightImage rowsOfColors(int width, const std::vector<Levels>& colors) {
  return picture({width, static_cast<int>(colors.size()) / width},
                 [&](int x, int y) { return colors[y * width + x]; });
}

inline StraightImage opaqueRamp() {
  return picture({37, 21}, [](int x, int y) { return Levels{40 + 3 * x, 60 + 4 * y, 90, 255}; });
}

}  // namespace offstage
