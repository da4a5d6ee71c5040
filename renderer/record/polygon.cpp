#include "renderer/record/polygon.hpp"

namespace offstage::renderer {
namespace {

// Keeps the side where `sign * (coordinate - limit)` is not negative.
Polygon cutAtLine(std::span<const Vec2> polygon, double Vec2::* axis, double limit, double sign) {
  Polygon kept;
  for (size_t i = 0; i < polygon.size() && kept.count + 2 <= kept.points.size(); ++i) {
    const Vec2 from = polygon[i];
    const Vec2 to = polygon[(i + 1) % polygon.size()];
    const double before = sign * (from.*axis - limit);
    const double after = sign * (to.*axis - limit);
    if (before >= 0) kept.points[kept.count++] = from;
    if (before * after < 0) {
      Vec2 crossing = from + (to - from) * (before / (before - after));
      crossing.*axis = limit;
      kept.points[kept.count++] = crossing;
    }
  }
  return kept;
}

}  // namespace

std::array<Vec2, 4> cornersOf(const Rect& rect, const Affine& transform) {
  return {transform.apply({rect.left, rect.top}), transform.apply({rect.right, rect.top}),
          transform.apply({rect.right, rect.bottom}), transform.apply({rect.left, rect.bottom})};
}

Rect boundsOf(std::span<const Vec2> points) {
  if (points.empty()) return {};
  Rect bounds{points[0].x, points[0].y, points[0].x, points[0].y};
  for (const Vec2 point : points) {
    bounds = {std::min(bounds.left, point.x), std::min(bounds.top, point.y),
              std::max(bounds.right, point.x), std::max(bounds.bottom, point.y)};
  }
  return bounds;
}

double areaOf(std::span<const Vec2> polygon) {
  double twice = 0;
  for (size_t i = 2; i < polygon.size(); ++i) {
    twice += (polygon[i - 1] - polygon[0]).cross(polygon[i] - polygon[0]);
  }
  return std::abs(twice) / 2;
}

Polygon cutToRect(std::span<const Vec2> polygon, const Rect& rect) {
  Polygon cut = cutAtLine(polygon, &Vec2::x, rect.left, 1);
  cut = cutAtLine(cut.view(), &Vec2::x, rect.right, -1);
  cut = cutAtLine(cut.view(), &Vec2::y, rect.top, 1);
  return cutAtLine(cut.view(), &Vec2::y, rect.bottom, -1);
}

}  // namespace offstage::renderer
