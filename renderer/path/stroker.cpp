#include "renderer/path/stroker.hpp"

#include <utility>

#include "renderer/path/outline.hpp"
#include "renderer/path/polyline.hpp"
#include "renderer/path/segment.hpp"

namespace offstage::renderer {
namespace {

// A larger arc is followed only where it shows.
constexpr double kLargestEvenArc = 64;

// A stroke is the union of a band along each chord, a wedge at each corner, and the caps. Its
// outline is the sum of theirs, less the sides that they share.
class Stroker {
 public:
  Stroker(const Figure& figure, const Rect& window, TraceBuffers& buffers, const PolygonSink& sink)
      : figure_(figure),
        window_(window),
        sink_(sink),
        radius_(figure.pen->width / 2),
        pixelRadius_(penRadius(figure)),
        left_(buffers.corners),
        right_(buffers.farSide) {
    left_.clear();
    right_.clear();
    // A chord across an angle a strays from its arc by about r a² / 8.
    const double perRadian = std::sqrt(std::min(kLargestEvenArc, pixelRadius_) / (6 * kFlatness));
    chordsInHalfTurn_ = std::max(1, static_cast<int>(std::ceil(std::numbers::pi * perRadian)));
    const double angle = std::numbers::pi / chordsInHalfTurn_;
    chordTurn_ = {std::cos(angle), std::sin(angle)};
  }

  void stroke(const Polyline& line) {
    const std::vector<Polyline::Vertex>& vertices = line.vertices;
    const size_t chords = vertices.size() - 1;
    const auto chordAt = [&](size_t i) {
      const Vec2 along = vertices[i + 1].at - vertices[i].at;
      const double length = along.length();
      return Chord{along * (1 / length), length};
    };
    const bool loops = line.closed && chords > 0;
    const Chord first = chords > 0 ? chordAt(0) : Chord{line.dotHeading, 0};
    if (!loops) addCap(vertices.front().at, first.heading * -1);
    Chord last = first;
    for (size_t i = 1; i < chords; ++i) {
      const Chord in = std::exchange(last, chordAt(i));
      addCorner(vertices[i], in, last);
    }
    if (loops) {
      // If every corner left out its overlap, a point in all of them would be wound no times.
      addCorner(vertices.back(), {last.heading, 0}, first);
      emit(left_);
    } else {
      addCap(vertices.back().at, last.heading);
    }
    left_.insert(left_.end(), right_.rbegin(), right_.rend());
    right_.clear();
    emit(left_);
  }

 private:
  struct Chord {
    Vec2 heading;
    double length;
  };

  Vec2 leftOf(Vec2 heading) const { return Vec2{heading.y, -heading.x} * radius_; }

  void addCorner(const Polyline::Vertex& corner, const Chord& in, const Chord& out) {
    const double sine = in.heading.cross(out.heading);
    const double cosine = in.heading.dot(out.heading);
    const double side = std::copysign(1.0, sine);
    std::vector<Vec2>& outer = side > 0 ? left_ : right_;
    std::vector<Vec2>& inner = side > 0 ? right_ : left_;
    const Vec2 from = leftOf(in.heading) * side;
    const Vec2 to = leftOf(out.heading) * side;
    const auto miter = [&] { return (from + to) * (1 / (1 + cosine)); };

    // The inner sides may stop where they cross, if what that leaves out lies in both bands.
    const double overlap = radius_ * std::abs(sine);
    const double room = std::min(in.length, out.length) * std::min(1 + cosine, 1.0);
    if (overlap < room && cosine > -0.99) {
      inner.push_back(corner.at - miter());
    } else {
      for (const Vec2 offset : {from, Vec2{}, to}) inner.push_back(corner.at - offset);
    }

    const protocol::Join join = corner.insideCurve ? protocol::Join::Round : figure_.pen->join;
    const double limit = figure_.pen->miterLimit;
    // A miter reaches about r (1 - cos a) / 4 beyond an arc, and twice that beyond a bevel.
    const bool slight = cosine > 0.9 && pixelRadius_ * (1 - cosine) < kFlatness;
    if (slight || (join == protocol::Join::Miter && miterOffset(in.heading, out.heading, limit))) {
      return outer.push_back(corner.at + miter());
    }
    outer.push_back(corner.at + from);
    if (join == protocol::Join::Round) addArc(outer, corner.at, from, {cosine, sine});
    outer.push_back(corner.at + to);
  }

  void addCap(Vec2 end, Vec2 outward) {
    const Vec2 side = leftOf(outward);
    if (figure_.pen->cap == protocol::Cap::Square) end = end + outward * radius_;
    left_.push_back(end + side);
    if (figure_.pen->cap == protocol::Cap::Round) addArc(left_, end, side, {-1, 0});
    left_.push_back(end - side);
  }

  // Adds the points between the arc's ends. `sweep` is the cosine and sine of its angle.
  void addArc(std::vector<Vec2>& points, Vec2 center, Vec2 from, Vec2 sweep) const {
    if (!std::isfinite(sweep.x + sweep.y)) return;
    if (pixelRadius_ > kLargestEvenArc) {
      return addLargeArc(points, center, from, std::atan2(sweep.y, sweep.x));
    }
    const Vec2 turn{chordTurn_.x, std::copysign(chordTurn_.y, sweep.y)};
    const auto turned = [](Vec2 v, Vec2 by) {
      return Vec2{v.x * by.x - v.y * by.y, v.x * by.y + v.y * by.x};
    };
    // Rounding must not decide whether a right angle gets one more point.
    constexpr double kSlack = 1e-9;
    Vec2 done = turn;
    for (int i = 1; i < chordsInHalfTurn_ && done.x > sweep.x + kSlack; ++i) {
      points.push_back(center + turned(from, done));
      done = turned(done, turn);
    }
  }

  void addLargeArc(std::vector<Vec2>& points, Vec2 center, Vec2 from, double sweep) const {
    const Rect disc = Rect{}.inflated(radius_).moved(center.x, center.y);
    if (!touches(figure_.toDevice.boundsOf(disc), window_)) return;
    protocol::Path arc;
    arc.moveTo({1, 0});
    appendArc(arc, {0, 0}, {1, 1}, 0, sweep / radians(1));
    const Affine place{from.x, from.y, -from.y, from.x, center.x, center.y};
    Polyline line;
    flatten(transformed(std::move(arc), place), {figure_.toDevice, window_}, line,
            [&](const Polyline& chords) {
              for (const Polyline::Vertex& vertex : chords.vertices) points.push_back(vertex.at);
            });
  }

  void emit(std::vector<Vec2>& polygon) {
    const Affine toDevice = figure_.toDevice;
    for (Vec2& point : polygon) point = toDevice.apply(point);
    sink_(polygon);
    polygon.clear();
  }

  const Figure& figure_;
  Rect window_;
  const PolygonSink& sink_;
  double radius_;
  double pixelRadius_;
  int chordsInHalfTurn_;
  Vec2 chordTurn_;  // The cosine and sine of the angle of each.
  // Both run the way that the line does. The caps are part of the left one.
  std::vector<Vec2>& left_;
  std::vector<Vec2>& right_;
};

}  // namespace

Rect areaOfInterest(const Figure& figure, const Rect& window) {
  // A dash's place depends on the length of all that came before it.
  const bool dashed = figure.pen && !figure.pen->dash.empty();
  return window.inflated(dashed ? Envelope::kInfinity : penReach(figure));
}

void outlineStroke(const Figure& figure, const Rect& window, TraceBuffers& buffers,
                   const PolygonSink& sink) {
  Stroker stroker(figure, window, buffers, sink);
  const PolylineSink stroke = [&](const Polyline& line) { stroker.stroke(line); };
  // Goldens from release 1.0.0 show which dashes have the join of a corner that they only touch.
  constexpr double kThinRadius = 2;
  constexpr double kCornerReach = 1.0 / 512;
  const protocol::Pen& pen = *figure.pen;
  const Dashing dashing{
      pen.dash, capsCloseFineDashes(figure),
      penRadius(figure) > kThinRadius ? kCornerReach / largestStretch(figure.toDevice) : 0,
      pen.cap == protocol::Cap::Butt && pen.join == protocol::Join::Miter &&
          figure.toDevice.keepsAxes()};
  const auto strokeDashes = [&](const Polyline& line) { cutDashes(line, dashing, stroke); };
  flatten(figure.path, {figure.toDevice, areaOfInterest(figure, window), penRadius(figure)},
          buffers.line, pen.dash.empty() ? stroke : std::cref(strokeDashes));
}

}  // namespace offstage::renderer
