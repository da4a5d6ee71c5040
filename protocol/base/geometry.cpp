#include "protocol/base/geometry.hpp"

namespace offstage {
namespace {

int saturate(double coordinate) {
  constexpr double kFar = 1 << 28;
  return static_cast<int>(std::clamp(coordinate, -kFar, kFar));
}

}  // namespace

PixelRect roundOut(const Rect& rect) {
  if (rect.empty()) return {};
  return {saturate(std::floor(rect.left)), saturate(std::floor(rect.top)),
          saturate(std::ceil(rect.right)), saturate(std::ceil(rect.bottom))};
}

PixelRect roundIn(const Rect& rect) {
  if (rect.empty()) return {};
  return {saturate(std::ceil(rect.left)), saturate(std::ceil(rect.top)),
          saturate(std::floor(rect.right)), saturate(std::floor(rect.bottom))};
}

Affine Affine::rotation(double degrees) {
  double sine = std::sin(radians(degrees));
  double cosine = std::cos(radians(degrees));
  if (degrees / 90 == std::floor(degrees / 90)) {
    sine = std::round(sine);
    cosine = std::round(cosine);
  }
  return {cosine, sine, -sine, cosine, 0, 0};
}

Affine Affine::between(const Rect& from, const Rect& to) {
  const double x = to.width() / from.width();
  const double y = to.height() / from.height();
  return {x, 0, 0, y, to.left - from.left * x, to.top - from.top * y};
}

Rect Affine::boundsOf(const Rect& rect) const {
  const Vec2 corner = apply({rect.left, rect.top});
  const Vec2 across = applyToVector({rect.width(), 0});
  const Vec2 down = applyToVector({0, rect.height()});
  return {corner.x + std::min(across.x, 0.0) + std::min(down.x, 0.0),
          corner.y + std::min(across.y, 0.0) + std::min(down.y, 0.0),
          corner.x + std::max(across.x, 0.0) + std::max(down.x, 0.0),
          corner.y + std::max(across.y, 0.0) + std::max(down.y, 0.0)};
}

Affine Affine::inverse() const {
  const double k = 1 / determinant();
  return {d * k, -b * k, -c * k, a * k, (c * f - d * e) * k, (b * e - a * f) * k};
}

}  // namespace offstage
