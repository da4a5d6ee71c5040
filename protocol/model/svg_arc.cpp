#include "protocol/model/svg_arc.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace offstage::protocol {
namespace {

// Maps an arc of the unit circle, in pieces of at most 45 degrees: each is then within five
// millionths of the radius.
void appendUnitArc(Path& path, const Affine& map, double start, double sweep) {
  constexpr double kSlack = 1e-9;
  const int pieces =
      std::max(1, static_cast<int>(std::ceil(std::abs(sweep) / radians(45) - kSlack)));
  const double step = sweep / pieces;
  const double handle = 4.0 / 3 * std::tan(step / 4);
  Vec2 from{std::cos(start), std::sin(start)};
  for (int piece = 1; piece <= pieces; ++piece) {
    const Vec2 to{std::cos(start + piece * step), std::sin(start + piece * step)};
    path.cubicTo(map.apply(from + Vec2{-from.y, from.x} * handle),
                 map.apply(to - Vec2{-to.y, to.x} * handle), map.apply(to));
    from = to;
  }
}

}  // namespace

// Works in the space where the ellipse is a unit circle and the chord's middle is the origin.
void appendSvgArc(Path& path, Vec2 from, const SvgArc& arc) {
  if (from == arc.to) return;
  Affine ellipse = Affine::rotation(arc.rotation) *
                   Affine::scaling(std::abs(arc.radii.x), std::abs(arc.radii.y));
  Vec2 half = ellipse.inverse().applyToVector((arc.to - from) * 0.5);
  double length = half.length();
  if (arc.radii.x == 0 || arc.radii.y == 0 || !std::isnormal(length)) return path.lineTo(arc.to);
  if (length > 1) {  // Radii too small to span the chord grow until they do.
    ellipse = ellipse * Affine::scaling(length, length);
    half = half * (1 / length);
    length = 1;
  }
  const double side = arc.large == arc.clockwise ? -1 : 1;
  const Vec2 center = Vec2{-half.y, half.x} * (side * std::sqrt(1 - length * length) / length);
  const double shortWay = 2 * std::asin(length);
  const double sweep = arc.large ? 2 * std::numbers::pi - shortWay : shortWay;
  const Affine map =
      Affine::translation((from + arc.to) * 0.5) * ellipse * Affine::translation(center);
  appendUnitArc(path, map, std::atan2(-half.y - center.y, -half.x - center.x),
                arc.clockwise ? sweep : -sweep);
  path.points.back() = arc.to;
}

}  // namespace offstage::protocol
