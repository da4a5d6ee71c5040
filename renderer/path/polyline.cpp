#include "renderer/path/polyline.hpp"

#include <numeric>
#include <utility>

#include "renderer/path/figure.hpp"
#include "renderer/path/segment.hpp"

namespace offstage::renderer {
namespace {

// Chords lie inside a bend, so they are kept well within the flatness, or shapes would shrink.
constexpr double kChordBulge = kFlatness / 2;
// A curve that needs more is halved first, to leave out what does not show.
constexpr int kMostEvenChords = 24;
// Past this, doubles no longer tell the halves of a curve apart.
constexpr int kMostHalvings = 40;

class CurveFollower {
 public:
  CurveFollower(const Flattening& flattening, Polyline& line)
      : flattening_(flattening), line_(line) {}

  void follow(const Segment& curve) {
    addPiece(curve, 0, true, true);
    if (line_.vertices.back().at == curve.to()) line_.vertices.back().insideCurve = false;
  }

 private:
  void addPiece(const Segment& piece, int halvings, bool starts, bool ends) {
    const Segment placed = piece.mapped(flattening_.toDevice);
    if (halvings == kMostHalvings || !touches(placed.hull(), flattening_.area)) {
      return line_.add({piece.to(), true});
    }
    const double needed = std::sqrt(placed.bulge() / kChordBulge);
    if (needed > kMostEvenChords) {
      const std::array<Segment, 2> halves = piece.splitAt(0.5);
      addPiece(halves[0], halvings + 1, starts, false);
      return addPiece(halves[1], halvings + 1, false, ends);
    }
    const int chords = needed > 1 ? static_cast<int>(std::ceil(needed)) : 1;
    const double step = 1.0 / chords;
    const Segment::Polynomial curve = piece.polynomial();
    const auto addAt = [&](double t)
                           __attribute__((always_inline)) { line_.add({curve.at(t), true}); };
    if (starts) {
      for (int i = halvingsAtStart(placed, step); i > 0; --i) addAt(std::ldexp(step, -i));
    }
    for (int i = 1; i < chords; ++i) addAt(i * step);
    const int last = ends ? halvingsAtStart(placed.reversed(), step) : 0;
    for (int i = 1; i <= last; ++i) addAt(1 - std::ldexp(step, -i));
    line_.add({piece.to(), true});
  }

  // A cap or a join lies across the last chord. So chords get ever shorter towards a curve's end,
  // until one is so near the tangent that the pen's rim cannot tell them apart.
  int halvingsAtStart(const Segment& placed, double step) const {
    constexpr int kMost = 10;
    if (flattening_.penRadius == 0) return 0;
    const Vec2 tangent = placed.startTangent();
    const double allowed = kFlatness / flattening_.penRadius;
    int halvings = 0;
    for (; halvings < kMost; ++halvings, step /= 2) {
      const Vec2 chord = placed.at(step) - placed.from();
      if (std::abs(chord.cross(tangent)) <= allowed * chord.dot(tangent)) break;
    }
    return halvings;
  }

  const Flattening& flattening_;
  Polyline& line_;
};

}  // namespace

void flatten(const protocol::Path& path, const Flattening& flattening, Polyline& line,
             const PolylineSink& sink) {
  line.vertices.clear();
  const auto onSegment = [&](const Segment& segment) __attribute__((always_inline)) {
    if (line.vertices.empty()) line.add({segment.from()});
    if (segment.curved) return CurveFollower(flattening, line).follow(segment);
    line.add({segment.to()});
  };
  walkPath(path, onSegment, [&](bool closed) {
    line.closed = closed;
    sink(line);
    line.vertices.clear();
  });
}

void cutDashes(const Polyline& line, const Dashing& dashing, const PolylineSink& sink) {
  const auto [pattern, joinAlongChords, cornerReach, endsTakeJoins] = dashing;
  const double period = std::reduce(pattern.begin(), pattern.end());
  size_t step = 0;  // Even steps are dashes, odd ones gaps.
  double left = pattern[0];
  double early = 0;  // By how much the next cut has been moved back.
  Polyline dash{{line.vertices.front()}};
  Polyline first;  // Held back, because the last dash of a closed line runs on into it.
  for (size_t i = 1; i < line.vertices.size(); ++i) {
    const Vec2 from = line.vertices[i - 1].at;
    const Vec2 along = line.vertices[i].at - from;
    const double length = along.length();
    dash.dotHeading = along * (1 / length);
    double done = 0;
    const bool endsMove = endsTakeJoins && (along.x == 0 || along.y == 0);
    while (true) {
      const double due = done + left;
      double cut = due;
      if (std::abs(due - length) < cornerReach && (step % 2 == 1 || endsMove)) {
        cut = std::max(done, length + (step % 2 == 1 ? -cornerReach : cornerReach) / 16);
      }
      if (!(cut < length)) {
        left = cut - length;
        early += due - cut;
        break;
      }
      done = cut;
      dash.add({from + dash.dotHeading * done});
      if (step == 0) {
        first = dash;
      } else if (step % 2 == 0) {
        sink(dash);
      }
      dash.vertices.erase(dash.vertices.begin(), dash.vertices.end() - 1);
      left =
          std::max(pattern[++step % pattern.size()] + (due - cut) + std::exchange(early, 0), 0.0);
      // One period is kept back, so that the joined dash ends before the chord does.
      if (joinAlongChords && step % 2 == 0) {
        left += period * std::max(std::floor((length - done) / period) - 1, 0.0);
      }
    }
    dash.add(line.vertices[i]);
  }

  if (step == 0) return sink(line);
  const bool endsInDash = step % 2 == 0;
  if (endsInDash && line.closed) {
    for (const Polyline::Vertex& vertex : first.vertices) dash.add(vertex);
  } else {
    sink(first);
  }
  if (endsInDash) sink(dash);
}

}  // namespace offstage::renderer
