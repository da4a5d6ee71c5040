#include "renderer/text/color/gradient.hpp"

#include <limits>

namespace offstage::renderer {
namespace {

constexpr double kNoOffset = std::numeric_limits<double>::quiet_NaN();

double offsetAt(const GlyphGradient::Solid& /*solid*/, Vec2 /*point*/) { return 0; }

double offsetAt(const GlyphGradient::Linear& line, Vec2 point) {
  const Vec2 across = line.across - line.from;
  const double span = across.cross(line.to - line.from);
  return span == 0 ? kNoOffset : across.cross(point - line.from) / span;
}

// The last circle that passes through the point, of those whose radius is not negative.
double offsetAt(const GlyphGradient::Radial& cone, Vec2 point) {
  const Vec2 move = cone.to - cone.from;
  const Vec2 place = point - cone.from;
  const double growth = cone.toRadius - cone.fromRadius;
  const double a = move.dot(move) - growth * growth;
  const double b = place.dot(move) + cone.fromRadius * growth;
  const double c = place.dot(place) - cone.fromRadius * cone.fromRadius;
  const auto exists = [&](double offset) { return cone.fromRadius + offset * growth >= 0; };
  if (a == 0) return b != 0 && exists(c / (2 * b)) ? c / (2 * b) : kNoOffset;
  const double root = std::copysign(std::sqrt(b * b - a * c), a);
  if (exists((b + root) / a)) return (b + root) / a;
  return exists((b - root) / a) ? (b - root) / a : kNoOffset;
}

double offsetAt(const GlyphGradient::Sweep& sweep, Vec2 point) {
  double degrees = std::atan2(point.y - sweep.center.y, point.x - sweep.center.x) / radians(1);
  if (degrees < 0) degrees += 360;
  return (degrees - sweep.fromDegrees) / (sweep.toDegrees - sweep.fromDegrees);
}

}  // namespace

Color GlyphGradient::colorAt(Vec2 point) const {
  double offset = std::visit([&](const auto& kind) { return offsetAt(kind, point); }, shape);
  if (extend != Extend::Pad && stops.size() > 1) {
    const double length = stops.back().offset - stops.front().offset;
    const double turns = (offset - stops.front().offset) / length;
    const double share = extend == Extend::Repeat
                             ? turns - std::floor(turns)
                             : std::abs(turns - 2 * std::floor(turns / 2 + 0.5));
    offset = stops.front().offset + share * length;
  }
  if (std::isnan(offset)) return {};
  const auto after = std::ranges::upper_bound(stops, offset, {}, &Stop::offset);
  if (after == stops.begin()) return after->color;
  const Stop& before = *std::prev(after);
  if (after == stops.end()) return before.color;
  // With straight alpha, as Chromium does: fonts are designed in it.
  const auto share = static_cast<float>((offset - before.offset) / (after->offset - before.offset));
  const auto mix = [&](float Color::* channel) {
    return before.color.*channel + (after->color.*channel - before.color.*channel) * share;
  };
  return {mix(&Color::r), mix(&Color::g), mix(&Color::b), mix(&Color::a)};
}

}  // namespace offstage::renderer
