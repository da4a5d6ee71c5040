#pragma once

#include <functional>
#include <ostream>
#include <string>

#include "renderer/image/bitmap.hpp"
#include "tests/namespaces.hpp"

// Makes images, and measures them.
namespace offstage {

struct Rgba {
  int r = 0;
  int g = 0;
  int b = 0;
  int a = 0;

  bool operator==(const Rgba&) const = default;
};

std::ostream& operator<<(std::ostream& out, const Rgba& color);

// The largest difference in any channel.
int distance(const Rgba& a, const Rgba& b);

Rgba pixelAt(const StraightImage& image, int x, int y);
StraightImage imageOf(PixelSize size, const std::function<Rgba(int x, int y)>& color);
std::string pngOf(const StraightImage& image);

struct Difference {
  int largest = 0;  // In a channel, premultiplied so that faint pixels count for little.
  double mean = 0;
  PixelRect bounds;  // Of the pixels that differ at all.
};

Difference differenceOf(const StraightImage& a, const StraightImage& b);

// The area that the image covers, in pixels, and the bounds of that.
double coveredArea(const StraightImage& image);
PixelRect coveredBounds(const StraightImage& image);

}  // namespace offstage
