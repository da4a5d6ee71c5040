#include "renderer/path/segment.hpp"

namespace offstage::renderer {

Vec2 Segment::startTangent() const {
  if (points[1] != from()) return points[1] - from();
  return (points[2] != from() ? points[2] : to()) - from();
}

Vec2 Segment::endTangent() const {
  if (points[2] != to()) return to() - points[2];
  return to() - (points[1] != to() ? points[1] : from());
}

double Segment::hullLength() const {
  if (!curved) return (to() - from()).length();
  return (points[1] - points[0]).length() + (points[2] - points[1]).length() +
         (points[3] - points[2]).length();
}

std::array<Segment, 2> Segment::splitAt(double t) const {
  const auto between = [t](Vec2 a, Vec2 b) { return a + (b - a) * t; };
  const Vec2 first = between(points[0], points[1]);
  const Vec2 middle = between(points[1], points[2]);
  const Vec2 last = between(points[2], points[3]);
  const Vec2 before = between(first, middle);
  const Vec2 after = between(middle, last);
  const Vec2 cut = between(before, after);
  return {Segment{{from(), first, before, cut}, curved}, Segment{{cut, after, last, to()}, curved}};
}

}  // namespace offstage::renderer
