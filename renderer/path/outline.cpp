#include "renderer/path/outline.hpp"

#include <utility>

#include "renderer/path/segment.hpp"

namespace offstage::renderer {
namespace {

// Adds the points where a curve turns round along one axis.
void addTurningPoints(Envelope& envelope, const Segment& curve, double Vec2::* axis) {
  const double first = curve.points[1].*axis - curve.points[0].*axis;
  const double second = curve.points[2].*axis - curve.points[1].*axis;
  const double third = curve.points[3].*axis - curve.points[2].*axis;
  // The derivative is a t² + 2 b t + first. This form of its roots survives a = 0.
  const double a = first - 2 * second + third;
  const double b = second - first;
  const double discriminant = b * b - a * first;
  if (discriminant < 0) return;
  const double q = -(b + std::copysign(std::sqrt(discriminant), b));
  for (const double t : {q / a, first / q}) {
    if (t > 0 && t < 1) envelope.add(curve.splitAt(t)[0].to());
  }
}

}  // namespace

protocol::Radii fitRadii(const protocol::Radii& radii, Size size) {
  double factor = 1;
  for (size_t side = 0; side < 4; ++side) {
    // Halved, so that the largest radii still have a sum.
    const double needed = radii[side] / 2 + radii[(side + 1) % 4] / 2;
    const double available = std::max(side % 2 == 0 ? size.width : size.height, 0.0) / 2;
    if (needed > available) factor = std::min(factor, available / needed);
  }
  return {radii[0] * factor, radii[1] * factor, radii[2] * factor, radii[3] * factor};
}

void appendArc(protocol::Path& path, Vec2 center, Vec2 radii, double startDegrees,
               double sweepDegrees) {
  // An eighth of a turn strays by 4 millionths of the radius; a quarter would show on big circles.
  const int pieces = std::max(1, static_cast<int>(std::ceil(std::abs(sweepDegrees) / 45)));
  const double step = sweepDegrees / pieces;
  const double handle = 4.0 / 3 * std::tan(radians(step) / 4);
  const Affine place{radii.x, 0, 0, radii.y, center.x, center.y};
  Affine from = place * Affine::rotation(startDegrees);
  for (int piece = 1; piece <= pieces; ++piece) {
    const Affine to = place * Affine::rotation(startDegrees + step * piece);
    path.cubicTo(from.apply({1, handle}), to.apply({1, -handle}), to.apply({1, 0}));
    from = to;
  }
}

protocol::Path roundedRectPath(const Rect& rect, const protocol::Radii& radii) {
  const auto [topLeft, topRight, bottomRight, bottomLeft] =
      fitRadii(radii, {rect.width(), rect.height()});
  protocol::Path path;
  const auto corner = [&](Vec2 start, Vec2 center, double radius, double degrees) {
    path.lineTo(start);
    if (radius > 0) appendArc(path, center, {radius, radius}, degrees, 90);
  };
  const auto [left, top, right, bottom] = rect;
  path.moveTo({left + topLeft, top});
  corner({right - topRight, top}, {right - topRight, top + topRight}, topRight, 270);
  corner({right, bottom - bottomRight}, {right - bottomRight, bottom - bottomRight}, bottomRight,
         0);
  corner({left + bottomLeft, bottom}, {left + bottomLeft, bottom - bottomLeft}, bottomLeft, 90);
  corner({left, top + topLeft}, {left + topLeft, top + topLeft}, topLeft, 180);
  path.close();
  return path;
}

protocol::Path ellipsePath(const Rect& rect) {
  const Vec2 radii{rect.width() / 2, rect.height() / 2};
  const Vec2 center = Vec2{rect.left, rect.top} + radii;
  protocol::Path path;
  path.moveTo({center.x + radii.x, center.y});
  appendArc(path, center, radii, 0, 360);
  path.close();
  return path;
}

protocol::Path linePath(std::span<const Vec2> points, bool closed, bool spline) {
  protocol::Path path;
  if (points.empty()) return path;
  const ptrdiff_t count = std::ssize(points);
  const auto at = [&](ptrdiff_t index) {
    return points[closed ? (index + count) % count : std::clamp<ptrdiff_t>(index, 0, count - 1)];
  };
  path.verbs.reserve(points.size() + 2);
  path.points.reserve(points.size() * (spline ? 3 : 1) + 1);
  path.moveTo(points.front());
  if (spline) {
    for (ptrdiff_t i = 0; i < (closed ? count : count - 1); ++i) {
      path.cubicTo(at(i) + (at(i + 1) - at(i - 1)) * (1.0 / 6),
                   at(i + 1) - (at(i + 2) - at(i)) * (1.0 / 6), at(i + 1));
    }
  } else {
    for (const Vec2 point : points.subspan(1)) path.lineTo(point);
  }
  if (closed) path.close();
  return path;
}

protocol::Path transformed(protocol::Path path, const Affine& transform) {
  for (Vec2& point : path.points) point = transform.apply(point);
  return path;
}

Rect tightBounds(const protocol::Path& path, const Affine& transform) {
  Envelope envelope;
  bool starts = true;
  bool curved = false;
  const auto addEnds = [&](const Segment& local) __attribute__((always_inline)) {
    if (std::exchange(starts, false)) envelope.add(transform.apply(local.from()));
    envelope.add(transform.apply(local.to()));
    curved = curved || local.curved;
  };
  walkPath(path, addEnds, [&](bool) { starts = true; });
  // With all the ends in, few curves can still reach outside.
  const auto addBulge = [&](const Segment& local) {
    if (!local.curved) return;
    const Segment curve = local.mapped(transform);
    const Rect hull = curve.hull();
    const Rect& known = envelope.rect;
    if (hull.left < known.left || hull.right > known.right)
      addTurningPoints(envelope, curve, &Vec2::x);
    if (hull.top < known.top || hull.bottom > known.bottom)
      addTurningPoints(envelope, curve, &Vec2::y);
  };
  if (curved) walkPath(path, addBulge, [](bool) {});
  return envelope.hasPoints() ? envelope.rect : Rect{};
}

}  // namespace offstage::renderer
