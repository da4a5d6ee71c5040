#include "renderer/pack/cutout.hpp"

#include <cstring>

#include "protocol/base/assert.hpp"
#include "protocol/base/limits.hpp"

namespace offstage::renderer {
namespace {

PixelRect visibleBounds(const StraightImage& image) {
  PixelRect bounds;
  for (int y = 0; y < image.height; ++y) {
    int left = 0;
    int right = image.width;
    while (left < right && image.at(left, y)[3] == 0) ++left;
    while (left < right && image.at(right - 1, y)[3] == 0) --right;
    bounds = bounds.united({left, y, right, y + 1});
  }
  return bounds.empty() ? PixelRect{0, 0, 1, 1} : bounds;
}

}  // namespace

Cutout cutOut(const StraightImage& image, bool trim) {
  OFFSTAGE_ASSERT(image.width > 0 && image.height > 0);  // A blank one still gives a pixel.
  const PixelRect kept = trim ? visibleBounds(image) : PixelRect{0, 0, image.width, image.height};
  Cutout cutout{image.size(), kept.left, kept.top, StraightImage(sizeOf(kept))};
  for (int y = 0; y < kept.height(); ++y) {
    const uint8_t* from = image.at(kept.left, kept.top + y);
    uint8_t* to = cutout.pixels.row(y);
    for (int x = 0; x < kept.width(); ++x, from += 4, to += 4) {
      if (from[3] != 0) std::memcpy(to, from, 4);
    }
  }
  return cutout;
}

PixelSize scaledSize(Size size, double factor) {
  const auto side = [&](double length) {
    return static_cast<int>(std::clamp(std::round(length * factor), 1.0, kLargestNumber));
  };
  return {side(size.width), side(size.height)};
}

}  // namespace offstage::renderer
