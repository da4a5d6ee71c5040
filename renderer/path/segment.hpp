#pragma once

#include <array>
#include <limits>

#include "protocol/model/path.hpp"

namespace offstage::renderer {

// Bounds that grow from nothing. Unlike Rect::united(), it keeps what has no area.
struct Envelope {
  static constexpr double kInfinity = std::numeric_limits<double>::infinity();

  void add(Vec2 point) {
    rect = {std::min(rect.left, point.x), std::min(rect.top, point.y),
            std::max(rect.right, point.x), std::max(rect.bottom, point.y)};
  }
  bool hasPoints() const { return rect.left <= rect.right && rect.top <= rect.bottom; }

  Rect rect{kInfinity, kInfinity, -kInfinity, -kInfinity};
};

// Whether two rectangles meet, even if one is only a line.
inline bool touches(const Rect& a, const Rect& b) {
  return a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;
}

// A cubic curve, or a line, whose control points then lie on its ends.
struct Segment {
  // Measured from the start, so that a curve of no length gives exactly its one point.
  struct Polynomial {
    Vec2 at(double t) const { return start + (linear + (square + cube * t) * t) * t; }

    Vec2 start;
    Vec2 linear;
    Vec2 square;
    Vec2 cube;
  };

  static Segment line(Vec2 from, Vec2 to) { return {{from, from, to, to}, false}; }

  Vec2 from() const { return points[0]; }
  Vec2 to() const { return points[3]; }
  Segment mapped(const Affine& m) const {
    return {{m.apply(points[0]), m.apply(points[1]), m.apply(points[2]), m.apply(points[3])},
            curved};
  }
  Segment reversed() const { return {{points[3], points[2], points[1], points[0]}, curved}; }
  Polynomial polynomial() const {
    const Vec2 first = points[1] - from();
    const Vec2 second = points[2] - from();
    return {from(), first * 3, (second - first * 2) * 3, to() - from() + (first - second) * 3};
  }
  Vec2 at(double t) const { return polynomial().at(t); }
  Rect hull() const {
    Envelope envelope;
#pragma GCC unroll 4
    for (const Vec2 point : points) envelope.add(point);
    return envelope.rect;
  }

  // Zero if the segment has no length.
  Vec2 startTangent() const;
  Vec2 endTangent() const;
  // At least the length of the curve.
  double hullLength() const;
  // At least the distance by which the curve strays from its chord.
  double bulge() const {
    if (!curved) return 0;
    const Vec2 first = points[0] - points[1] * 2 + points[2];
    const Vec2 second = points[1] - points[2] * 2 + points[3];
    return 0.75 * std::sqrt(std::max(first.dot(first), second.dot(second)));
  }
  std::array<Segment, 2> splitAt(double t) const;

  std::array<Vec2, 4> points;
  bool curved = false;
};

// Calls `onSegment(segment)` for each segment, closing lines included, and `onEnd(closed)` after
// each subpath that has any.
template <typename OnSegment, typename OnEnd>
void walkPath(const protocol::Path& path, OnSegment&& onSegment, OnEnd&& onEnd) {
  const Vec2* next = path.points.data();
  Vec2 start;
  Vec2 at;
  bool open = false;
  for (const protocol::Path::Verb verb : path.verbs) {
    switch (verb) {
      case protocol::Path::Verb::Move:
        if (open) onEnd(false);
        start = at = *next++;
        break;
      case protocol::Path::Verb::Line:
        onSegment(Segment::line(at, *next));
        at = *next++;
        break;
      case protocol::Path::Verb::Cubic:
        onSegment(Segment{{at, next[0], next[1], next[2]}, true});
        at = next[2];
        next += 3;
        break;
      case protocol::Path::Verb::Close:
        onSegment(Segment::line(at, start));
        onEnd(true);
        at = start;
        break;
    }
    open = verb == protocol::Path::Verb::Line || verb == protocol::Path::Verb::Cubic;
  }
  if (open) onEnd(false);
}

}  // namespace offstage::renderer
