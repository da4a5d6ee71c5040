#include "renderer/canvas/sprite.hpp"

#include <cstring>

namespace offstage {
namespace {

void wrapBorder(PremultipliedImage& image) {
  for (int y = 1; y < image.height - 1; ++y) {
    std::memcpy(image.at(0, y), image.at(image.width - 2, y), 4);
    std::memcpy(image.at(image.width - 1, y), image.at(1, y), 4);
  }
  std::memcpy(image.row(0), image.row(image.height - 2), image.stride());
  std::memcpy(image.row(image.height - 1), image.row(1), image.stride());
}

// Half a texel, and a little for the rasteriser's rounding.
constexpr double kFilterReach = 0.52;

// In pixels shaded. llvmpipe shades whole 4x4 blocks, twice along an edge between triangles.
double costOfDrawing(std::span<const Vec2> fan) {
  constexpr double kTriangleCost = 60;
  constexpr double kEdgeCost = 2.2;
  double cost = areaOf(fan);
  for (size_t i = 2; i < fan.size(); ++i) {
    cost +=
        kTriangleCost + kEdgeCost * ((fan[i] - fan[0]).length() + (fan[i - 1] - fan[0]).length() +
                                     (fan[i] - fan[i - 1]).length());
  }
  return cost;
}

// The cheapest of a few tilted rectangles around the rows of ink, cut to the image.
Polygon hullAround(std::span<const Rect> rows, const Rect& image) {
  constexpr int kTiltStep = 15;
  Polygon best;
  for (int degrees = 0; degrees < 90 && !rows.empty(); degrees += kTiltStep) {
    const Affine tilt = Affine::rotation(degrees);
    Rect around;
    for (const Rect& row : rows) around = around.united(tilt.boundsOf(row));
    const Polygon hull = cutToRect(cornersOf(around, tilt.inverse()), image);
    if (degrees == 0 || costOfDrawing(hull.view()) < costOfDrawing(best.view())) best = hull;
  }
  return best;
}

}  // namespace

Sprite::Sprite(const PremultipliedImage& image, Border border)
    : bordered({image.width + 2, image.height + 2}) {
  std::vector<Rect> rows;
  for (int y = 0; y < image.height; ++y) {
    std::memcpy(bordered.at(1, y + 1), image.row(y), image.stride());
    const uint8_t* alpha = image.row(y) + 3;
    int left = 0;
    int right = image.width;
    while (left < right && alpha[4 * left] == 0) ++left;
    while (left < right && alpha[4 * (right - 1)] == 0) --right;
    ink = ink.united({left, y, right, y + 1});
    if (left < right)
      rows.push_back(toRect(PixelRect{left, y, right, y + 1}).inflated(kFilterReach));
    for (int x = 0; opaque && x < image.width; ++x) opaque = alpha[4 * x] == 255;
  }
  hull = hullAround(rows, Rect::fromSize(0, 0, image.width, image.height).inflated(kFilterReach));
  if (border == Border::Wrapped) wrapBorder(bordered);
}

PremultipliedImage continued(const PremultipliedImage& image, PixelSize margin, TiledAxes tiled) {
  const auto inside = [](int at, int length, bool wraps) {
    if (at >= 0 && at < length) return at;
    return wraps ? (at % length + length) % length : std::clamp(at, 0, length - 1);
  };
  PremultipliedImage result({image.width + 2 * margin.width, image.height + 2 * margin.height});
  for (int y = 0; y < result.height; ++y) {
    const int row = inside(y - margin.height, image.height, tiled.y);
    for (int x = 0; x < result.width; ++x) {
      std::memcpy(result.at(x, y), image.at(inside(x - margin.width, image.width, tiled.x), row),
                  4);
    }
  }
  return result;
}

}  // namespace offstage
