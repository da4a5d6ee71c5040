#include "renderer/fills/paints/gradient_space.hpp"

namespace offstage::renderer {
namespace {

using Reach = protocol::CssGradient::Reach;

// From the box as it is seen, with y down.
Affine seenToLocal(Size box, bool yUp) { return yUp ? Affine::flipping(box.height) : Affine{}; }

// Along each axis.
Vec2 toFarthestSides(Vec2 center, Size box) {
  return {std::max(center.x, box.width - center.x), std::max(center.y, box.height - center.y)};
}

Vec2 toClosestSides(Vec2 center, Size box) {
  return {std::min(std::abs(center.x), std::abs(box.width - center.x)),
          std::min(std::abs(center.y), std::abs(box.height - center.y))};
}

// CSS's gradient line, in pixels: through the centre, and just long enough to reach the corners.
GradientSpace lineAcross(Size box, Vec2 direction, bool yUp) {
  const double length = std::abs(box.width * direction.x) + std::abs(box.height * direction.y);
  const Vec2 from = Vec2{box.width / 2, box.height / 2} - direction * (length / 2);
  const Affine line{direction.x, direction.y, -direction.y, direction.x, from.x, from.y};
  return {Fill::Linear, seenToLocal(box, yUp) * line, 1, length};
}

Vec2 directionAt(double degrees) { return Affine::rotation(degrees).apply({0, -1}); }

Vec2 directionOf(const protocol::CssGradient& gradient, Size box) {
  if (!gradient.corner) return directionAt(gradient.angle);
  // The two other corners then lie halfway.
  const Vec2 across{gradient.corner->x * box.height, gradient.corner->y * box.width};
  return across.length() > 0 ? across * (1 / across.length()) : Vec2{0, 1};
}

Vec2 radiiOf(const protocol::CssGradient& gradient, Vec2 center, Size box) {
  if (gradient.radii) {
    const auto& [x, y] = *gradient.radii;
    return {std::max(x.of(box.width), 0.0), std::max(y.of(box.height), 0.0)};
  }
  const Reach reach = gradient.reach;
  const bool closest = reach == Reach::ClosestSide || reach == Reach::ClosestCorner;
  const bool corner = reach == Reach::ClosestCorner || reach == Reach::FarthestCorner;
  const Vec2 sides = closest ? toClosestSides(center, box) : toFarthestSides(center, box);
  if (!gradient.circle) return sides * (corner ? std::numbers::sqrt2 : 1);
  const double toSide = closest ? std::min(sides.x, sides.y) : std::max(sides.x, sides.y);
  const double radius = corner ? sides.length() : toSide;
  return {radius, radius};
}

}  // namespace

GradientSpace spaceOf(const protocol::Gradient& gradient, Size box, bool yUp) {
  if (gradient.byAngle) {
    const GradientSpace line = lineAcross(box, directionAt(gradient.angle), yUp);
    return {Fill::Linear, line.toLocal * Affine::scaling(line.whole, line.whole), line.whole};
  }
  if (gradient.kind == protocol::Gradient::Kind::Linear) {
    const Vec2 from = gradient.from.value_or(Vec2{0, yUp ? box.height : 0});
    const Vec2 along = gradient.to.value_or(Vec2{0, yUp ? 0 : box.height}) - from;
    return {Fill::Linear, {along.x, along.y, -along.y, along.x, from.x, from.y}, along.length()};
  }
  const Vec2 center = gradient.center.value_or(Vec2{box.width / 2, box.height / 2});
  const double farthest = toFarthestSides(center, box).length();
  if (gradient.kind == protocol::Gradient::Kind::Radial) {
    const double radius = gradient.radius.value_or(farthest);
    return {Fill::Radial, Affine::translation(center) * Affine::scaling(radius, radius), radius};
  }
  return {Fill::Conic,
          Affine::translation(center) * Affine::scaling(1, yUp ? -1 : 1) *
              Affine::rotation(gradient.angle),
          2 * std::numbers::pi * farthest};
}

GradientSpace spaceOf(const protocol::CssGradient& gradient, Size box, bool yUp) {
  if (gradient.kind == protocol::Gradient::Kind::Linear) {
    return lineAcross(box, directionOf(gradient, box), yUp);
  }
  const Vec2 center{gradient.center[0].of(box.width), gradient.center[1].of(box.height)};
  const Affine fromCenter = seenToLocal(box, yUp) * Affine::translation(center);
  if (gradient.kind == protocol::Gradient::Kind::Conic) {
    const double farthest = std::max(toFarthestSides(center, box).length(), 1.0);
    return {Fill::Conic, fromCenter * Affine::rotation(gradient.angle),
            2 * std::numbers::pi * farthest};
  }
  const Vec2 radii = radiiOf(gradient, center, box);
  // Offsets are measured along x.
  const double aspect = radii.x > 1e-6 ? radii.y / radii.x : 0;
  return {Fill::Radial, fromCenter * Affine::scaling(1, aspect), std::max(aspect, 1.0), radii.x};
}

}  // namespace offstage::renderer
