#include "tests/harness/pixels.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <stdexcept>

#include "renderer/image/output/encode.hpp"

namespace offstage {
namespace {

Rgba weighted(const Rgba& c) { return {c.r * c.a / 255, c.g * c.a / 255, c.b * c.a / 255, c.a}; }

}  // namespace

std::ostream& operator<<(std::ostream& out, const Rgba& color) {
  return out << fmt::format("({}, {}, {}, {})", color.r, color.g, color.b, color.a);
}

int distance(const Rgba& a, const Rgba& b) {
  return std::max(
      {std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)});
}

Rgba pixelAt(const StraightImage& image, int x, int y) {
  if (x < 0 || y < 0 || x >= image.width || y >= image.height) throw std::out_of_range("pixel");
  const uint8_t* pixel = image.at(x, y);
  return {pixel[0], pixel[1], pixel[2], pixel[3]};
}

StraightImage imageOf(PixelSize size, const std::function<Rgba(int x, int y)>& color) {
  StraightImage image(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const Rgba c = color(x, y);
      std::ranges::copy(std::array{c.r, c.g, c.b, c.a}, image.at(x, y));
    }
  }
  return image;
}

std::string pngOf(const StraightImage& image) { return encodeImage(image, {}); }

Difference differenceOf(const StraightImage& a, const StraightImage& b) {
  if (a.size() != b.size()) throw std::invalid_argument("the images differ in size");
  Difference difference;
  for (int y = 0; y < a.height; ++y) {
    for (int x = 0; x < a.width; ++x) {
      if (pixelAt(a, x, y) == pixelAt(b, x, y)) continue;
      const int delta =
          std::max(1, distance(weighted(pixelAt(a, x, y)), weighted(pixelAt(b, x, y))));
      difference.largest = std::max(difference.largest, delta);
      difference.mean += delta / static_cast<double>(a.size().area());
      difference.bounds = difference.bounds.united({x, y, x + 1, y + 1});
    }
  }
  return difference;
}

double coveredArea(const StraightImage& image) {
  double area = 0;
  for (size_t i = 3; i < image.bytes.size(); i += 4) area += image.bytes[i] / 255.0;
  return area;
}

PixelRect coveredBounds(const StraightImage& image) {
  return differenceOf(image, StraightImage(image.size())).bounds;
}

}  // namespace offstage
