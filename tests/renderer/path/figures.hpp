#pragma once

#include <numeric>
#include <random>

#include "renderer/path/outline.hpp"
#include "renderer/path/rasterizer.hpp"
#include "tests/namespaces.hpp"

namespace offstage {

constexpr PixelRect kWindow{0, 0, 100, 100};

inline Path polyline(const std::vector<Vec2>& points, bool closed = false) {
  return linePath(points, closed, false);
}

inline Path scribble(std::mt19937& random, int count, double side, bool closed = false,
                     bool spline = false) {
  std::vector<Vec2> points(count);
  for (Vec2& point : points) point = Vec2{1.0 * random(), 1.0 * random()} * (side / 0x1p32);
  return linePath(points, closed, spline);
}

inline Pen randomPen(std::mt19937& random) {
  Pen pen{2.0 + random() % 8, static_cast<Cap>(random() % 3), static_cast<Join>(random() % 3), 4};
  if (random() % 2 == 0) pen.dash = {17, 9, 5};
  return pen;
}

inline int largestDifference(const Mask& a, const Mask& b) {
  int largest = 0;
  for (size_t i = 0; i < a.bytes.size(); ++i) {
    largest = std::max(largest, std::abs(a.bytes[i] - b.bytes[i]));
  }
  return largest;
}

inline double inkOf(const Mask& mask) {
  return std::accumulate(mask.bytes.begin(), mask.bytes.end(), 0.0) / 255;
}

}  // namespace offstage
