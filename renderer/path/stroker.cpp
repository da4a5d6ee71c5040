#include "renderer/path/stroker.hpp"

#include <utility>

#include "renderer/path/figure.hpp"
#include "renderer/path/outline.hpp"
#include "renderer/path/polyline.hpp"
#include "renderer/path/segment.hpp"

namespace offstage::renderer {
namespace {

// A larger arc is followed only where it shows.
constexpr double kLargestEvenArc = 64;

// A stroke is the union of a band along each chord, a wedge at each corner, and the caps.
class Stroker {
 public:
  Stroker(const Figure& figure, const Rect& window, const PolygonSink& sink)
      : figure_(figure), window_(window), sink_(sink), pixelRadius_(penRadius(figure)) {}

  void stroke(const Polyline& line) {
    const std::vector<Polyline::Vertex>& vertices = line.vertices;
    const size_t chords = vertices.size() - 1;
    const auto headingOf = [&](size_t chord) {
      const Vec2 along = vertices[chord + 1].at - vertices[chord].at;
      return along * (1 / along.length());
    };
    const Vec2 first = chords > 0 ? headingOf(0) : line.dotHeading;
    Vec2 heading = first;
    for (size_t i = 0; i < chords; ++i) {
      if (i > 0) {
        const Vec2 in = std::exchange(heading, headingOf(i));
        addJoin(vertices[i], in, heading);
      }
      addBand(vertices[i].at, vertices[i + 1].at, heading);
    }
    if (line.closed && chords > 0) return addJoin(vertices.back(), heading, first);
    addCap(vertices.front().at, first * -1);
    addCap(vertices.back().at, heading);
  }

 private:
  double radius() const { return figure_.pen->width / 2; }
  Vec2 leftOf(Vec2 heading) const { return Vec2{heading.y, -heading.x} * radius(); }

  void addBand(Vec2 from, Vec2 to, Vec2 heading) {
    const Vec2 side = leftOf(heading);
    piece_ = {from, from + side, to + side, to, to - side, from - side};
    emit();
  }

  void addJoin(const Polyline::Vertex& corner, Vec2 in, Vec2 out) {
    const double turn = std::atan2(in.cross(out), in.dot(out));
    const Vec2 from = leftOf(in) * std::copysign(1.0, turn);
    const Vec2 to = leftOf(out) * std::copysign(1.0, turn);
    const protocol::Join join = corner.insideCurve ? protocol::Join::Round : figure_.pen->join;
    if (join == protocol::Join::Round) return addSector(corner.at, from, to, turn);
    piece_ = {corner.at, corner.at + from};
    const auto miter = miterOffset(in, out, figure_.pen->miterLimit);
    if (join == protocol::Join::Miter && miter) piece_.push_back(corner.at + *miter * radius());
    piece_.push_back(corner.at + to);
    emit();
  }

  void addCap(Vec2 end, Vec2 outward) {
    const Vec2 side = leftOf(outward);
    if (figure_.pen->cap == protocol::Cap::Round) addSector(end, side, side * -1, std::numbers::pi);
    if (figure_.pen->cap == protocol::Cap::Square) addBand(end, end + outward * radius(), outward);
  }

  void addSector(Vec2 center, Vec2 from, Vec2 to, double sweep) {
    if (!std::isfinite(sweep)) return;
    if (pixelRadius_ > kLargestEvenArc) return addLargeSector(center, from, sweep);
    // A chord across an angle a strays from its arc by about r a² / 8.
    const double chords = std::ceil(std::abs(sweep) * std::sqrt(pixelRadius_ / (8 * kFlatness)));
    piece_ = {center, center + from};
    if (chords > 1) {
      const Affine step = Affine::rotation(sweep / chords / radians(1));
      for (int i = 1; i < chords; ++i) piece_.push_back(center + (from = step.apply(from)));
    }
    piece_.push_back(center + to);
    emit();
  }

  void addLargeSector(Vec2 center, Vec2 from, double sweep) {
    const Rect disc = Rect{}.inflated(radius()).moved(center.x, center.y);
    if (!touches(figure_.toDevice.boundsOf(disc), window_)) return;
    protocol::Path sector;
    sector.moveTo({0, 0});
    sector.lineTo({1, 0});
    appendArc(sector, {0, 0}, {1, 1}, 0, sweep / radians(1));
    const Affine place{from.x, from.y, -from.y, from.x, center.x, center.y};
    flatten(transformed(std::move(sector), place), figure_.toDevice, window_,
            [this](const Polyline& outline) {
              piece_.clear();
              for (const Polyline::Vertex& vertex : outline.vertices) piece_.push_back(vertex.at);
              emit();
            });
  }

  void emit() {
    for (Vec2& point : piece_) point = figure_.toDevice.apply(point);
    sink_(piece_);
  }

  const Figure& figure_;
  Rect window_;
  const PolygonSink& sink_;
  double pixelRadius_;
  std::vector<Vec2> piece_;
};

}  // namespace

Rect areaOfInterest(const Figure& figure, const Rect& window) {
  // A dash's place depends on the length of all that came before it.
  const bool dashed = figure.pen && !figure.pen->dash.empty();
  return window.inflated(dashed ? Envelope::kInfinity : penReach(figure));
}

void strokeInPieces(const Figure& figure, const Rect& window, const PolygonSink& sink) {
  Stroker stroker(figure, window, sink);
  const PolylineSink stroke = [&](const Polyline& line) { stroker.stroke(line); };
  const bool gapsAreClosed = capsCloseFineDashes(figure);
  const PolylineSink dash = [&](const Polyline& line) {
    cutDashes(line, figure.pen->dash, gapsAreClosed, stroke);
  };
  flatten(figure.path, figure.toDevice, areaOfInterest(figure, window),
          figure.pen->dash.empty() ? stroke : dash);
}

}  // namespace offstage::renderer
