#include "renderer/compare/pixelmatch.hpp"

#include <array>
#include <cstring>
#include <numbers>

namespace offstage::renderer {
namespace {

// The squared distance of the two colours that are furthest apart.
constexpr double kWidestYiqDistance = 35215;

struct PixelPosition {
  int x = 0;
  int y = 0;
};

struct ColorChange {
  double luma() const { return rgb[0] * 0.29889531 + rgb[1] * 0.58662247 + rgb[2] * 0.11448223; }
  double squaredDistance() const {
    const double y = luma();
    const double i = rgb[0] * 0.59597799 - rgb[1] * 0.27417610 - rgb[2] * 0.32180189;
    const double q = rgb[0] * 0.21147017 - rgb[1] * 0.52261711 + rgb[2] * 0.31114694;
    return 0.5053 * y * y + 0.299 * i * i + 0.1957 * q * q;
  }

  std::array<double, 3> rgb;
};

// Translucent pixels are seen against a colour that varies with their offset in the image, so that
// no one colour hides a change of alpha.
std::array<double, 3> backdropAt(int64_t byteOffset) {
  const auto level = [&](double period) {
    return 48.0 + 159.0 * (static_cast<int64_t>(static_cast<double>(byteOffset) / period) % 2);
  };
  return {level(1), level(std::numbers::phi), level(std::numbers::phi + 1)};
}

ColorChange changeBetween(const uint8_t* from, const uint8_t* to, int64_t byteOffset) {
  ColorChange change{{1.0 * from[0] - to[0], 1.0 * from[1] - to[1], 1.0 * from[2] - to[2]}};
  if (from[3] == 255 && to[3] == 255) return change;
  const std::array<double, 3> backdrop = backdropAt(byteOffset);
  for (size_t i = 0; i < 3; ++i) {
    change.rgb[i] = (from[i] * from[3] - to[i] * to[3] - backdrop[i] * (from[3] - to[3])) / 255;
  }
  return change;
}

int64_t byteOffsetOf(PixelPosition position, const PixelRect& area) {
  return 4 * (int64_t{position.y} * area.width() + position.x);
}

// Visits the pixels around one, column by column, and says whether more than two of them are like
// it. The edge of the area counts as one.
template <typename IsAlike>
bool hasManySimilarNeighbours(PixelPosition center, const PixelRect& area,
                              const IsAlike& isSimilar) {
  const PixelRect block = PixelRect::fromSize(center.x - 1, center.y - 1, 3, 3);
  const PixelRect around = block.intersected(area);
  int similar = around == block ? 0 : 1;
  for (int x = around.left; x < around.right; ++x) {
    for (int y = around.top; y < around.bottom; ++y) {
      if ((x != center.x || y != center.y) && isSimilar(PixelPosition{x, y}) && ++similar > 2)
        return true;
    }
  }
  return false;
}

bool isInFlatColor(const StraightImage& image, PixelPosition position, const PixelRect& area) {
  return hasManySimilarNeighbours(position, area, [&](PixelPosition other) {
    return std::memcmp(image.at(position.x, position.y), image.at(other.x, other.y), 4) == 0;
  });
}

// An anti-aliased pixel lies on a slope of brightness, one end of which is flat in both pictures.
bool looksAntiAliased(const StraightImage& image, const StraightImage& other,
                      PixelPosition position, const PixelRect& area) {
  struct End {
    double change = 0;
    PixelPosition position;
  };
  End lightest;
  End darkest;
  const bool isLevel = hasManySimilarNeighbours(position, area, [&](PixelPosition near) {
    const double change = changeBetween(image.at(position.x, position.y), image.at(near.x, near.y),
                                        byteOffsetOf(position, area))
                              .luma();
    if (change < lightest.change) lightest = {change, near};
    if (change > darkest.change) darkest = {change, near};
    return change == 0;
  });
  if (isLevel || lightest.change == 0 || darkest.change == 0) return false;
  const auto isFlat = [&](const End& end) {
    return isInFlatColor(image, end.position, area) && isInFlatColor(other, end.position, area);
  };
  return isFlat(lightest) || isFlat(darkest);
}

}  // namespace

Pixelmatch::Pixelmatch(const StraightImage& expected, const StraightImage& actual, double threshold)
    : expected_(expected),
      actual_(actual),
      shared_{0, 0, std::min(expected.width, actual.width),
              std::min(expected.height, actual.height)},
      largestDistance_(kWidestYiqDistance * threshold * threshold) {}

bool Pixelmatch::counts(int x, int y) const {
  const PixelPosition position{x, y};
  const ColorChange change =
      changeBetween(expected_.at(x, y), actual_.at(x, y), byteOffsetOf(position, shared_));
  return change.squaredDistance() > largestDistance_ &&
         !looksAntiAliased(expected_, actual_, position, shared_) &&
         !looksAntiAliased(actual_, expected_, position, shared_);
}

}  // namespace offstage::renderer
