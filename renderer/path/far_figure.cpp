#include "renderer/path/far_figure.hpp"

#include "renderer/path/figure.hpp"
#include "renderer/path/outline.hpp"
#include "renderer/path/polyline.hpp"
#include "renderer/path/segment.hpp"

namespace offstage {
namespace {

// Keeps the part of a polygon where `side * (coordinate - edge)` is not negative. Winding numbers
// there do not change.
std::vector<Vec2> cutPolygon(const std::vector<Vec2>& polygon, double Vec2::*axis, double edge,
                             double side) {
  std::vector<Vec2> kept;
  for (size_t i = 0; i < polygon.size(); ++i) {
    Vec2 a = polygon[i];
    Vec2 b = polygon[(i + 1) % polygon.size()];
    const bool inside = side * (a.*axis - edge) >= 0;
    if (inside) kept.push_back(a);
    if (inside == (side * (b.*axis - edge) >= 0)) continue;
    // Measuring from the nearer end loses the fewest digits.
    if (std::abs(b.*axis - edge) < std::abs(a.*axis - edge)) std::swap(a, b);
    Vec2 crossing = a + (b - a) * ((edge - a.*axis) / (b.*axis - a.*axis));
    crossing.*axis = edge;
    kept.push_back(crossing);
  }
  return kept;
}

bool runsClockwise(const std::vector<Vec2>& polygon) {
  double area = 0;
  for (size_t i = 2; i < polygon.size(); ++i) {
    area += (polygon[i - 1] - polygon[0]).cross(polygon[i] - polygon[0]);
  }
  return area > 0;
}

class PolygonCollector {
 public:
  PolygonCollector(const Figure& figure, const Rect& window) : figure_(figure), window_(window) {}

  void fill(const Path& path) {
    flatten(path, figure_.toDevice, window_, [this](const Polyline& line) { addPolygon(line); });
  }

  // A stroke is the union of a band along each chord, a wedge at each corner, and the caps.
  void stroke(const Polyline& line) {
    const std::vector<Polyline::Vertex>& vertices = line.vertices;
    const auto heading = [&](size_t chord) {
      const Vec2 along = vertices[chord + 1].at - vertices[chord].at;
      return along * (1 / along.length());
    };
    const size_t chords = vertices.size() - 1;
    for (size_t i = 0; i < chords; ++i) {
      addBand(vertices[i].at, vertices[i + 1].at, heading(i));
      if (i + 1 < chords || line.closed) {
        addJoin(vertices[i + 1], heading(i), heading((i + 1) % chords));
      }
    }
    if (line.closed && chords > 0) return;
    addCap(vertices.front().at, (chords > 0 ? heading(0) : line.dotHeading) * -1);
    addCap(vertices.back().at, chords > 0 ? heading(chords - 1) : line.dotHeading);
  }

  Path take() { return std::move(polygons_); }

 private:
  double radius() const { return figure_.pen->width / 2; }
  Vec2 leftOf(Vec2 heading) const { return Vec2{heading.y, -heading.x} * radius(); }

  void addBand(Vec2 from, Vec2 to, Vec2 heading) {
    const Vec2 side = leftOf(heading);
    addPolygon({{{from}, {from + side}, {to + side}, {to}, {to - side}, {from - side}}});
  }

  void addJoin(const Polyline::Vertex& corner, Vec2 in, Vec2 out) {
    const double turn = std::atan2(in.cross(out), in.dot(out));
    const Vec2 from = leftOf(in) * std::copysign(1.0, turn);
    const Vec2 to = leftOf(out) * std::copysign(1.0, turn);
    const Join join = corner.insideCurve ? Join::Round : figure_.pen->join;
    if (join == Join::Round) return addSector(corner.at, from, turn);
    Polyline wedge{{{corner.at}, {corner.at + from}}};
    const auto miter = miterOffset(in, out, figure_.pen->miterLimit);
    if (join == Join::Miter && miter) wedge.add({corner.at + *miter * radius()});
    wedge.add({corner.at + to});
    addPolygon(wedge);
  }

  void addCap(Vec2 end, Vec2 outward) {
    if (figure_.pen->cap == Cap::Round) addSector(end, leftOf(outward), std::numbers::pi);
    if (figure_.pen->cap == Cap::Square) addBand(end, end + outward * radius(), outward);
  }

  void addSector(Vec2 center, Vec2 from, double sweep) {
    const Rect disc = Rect{}.inflated(radius()).moved(center.x, center.y);
    if (!std::isfinite(sweep) || !touches(figure_.toDevice.boundsOf(disc), window_)) return;
    Path sector;
    sector.moveTo({0, 0});
    sector.lineTo({1, 0});
    appendArc(sector, {0, 0}, {1, 1}, 0, sweep / radians(1));
    fill(transformed(std::move(sector), {from.x, from.y, -from.y, from.x, center.x, center.y}));
  }

  void addPolygon(const Polyline& outline) {
    std::vector<Vec2> polygon;
    polygon.reserve(outline.vertices.size());
    for (const auto& vertex : outline.vertices)
      polygon.push_back(figure_.toDevice.apply(vertex.at));
    polygon = cutPolygon(polygon, &Vec2::x, window_.left, 1);
    polygon = cutPolygon(polygon, &Vec2::x, window_.right, -1);
    polygon = cutPolygon(polygon, &Vec2::y, window_.top, 1);
    polygon = cutPolygon(polygon, &Vec2::y, window_.bottom, -1);
    if (polygon.size() < 3) return;
    // Rounding at huge magnitudes can leave a crossing anywhere.
    for (Vec2& point : polygon) {
      point = {std::fmin(std::fmax(point.x, window_.left), window_.right),
               std::fmin(std::fmax(point.y, window_.top), window_.bottom)};
    }
    // Pieces of a stroke that ran opposite ways would cancel where they overlap.
    if (figure_.pen && !runsClockwise(polygon)) std::ranges::reverse(polygon);
    polygons_.moveTo(polygon.front());
    for (const Vec2 point : std::span(polygon).subspan(1)) polygons_.lineTo(point);
  }

  const Figure& figure_;
  Rect window_;
  Path polygons_;
};

}  // namespace

Rect areaOfInterest(const Figure& figure, const Rect& window) {
  // A dash's place depends on the length of all that came before it.
  const bool dashed = figure.pen && !figure.pen->dash.empty();
  return window.inflated(dashed ? Envelope::kInfinity : penReach(figure));
}

Path polygonsWithin(const Figure& figure, const Rect& window) {
  PolygonCollector collector(figure, window);
  if (!figure.pen) {
    collector.fill(figure.path);
    return collector.take();
  }
  const PolylineSink stroke = [&](const Polyline& line) { collector.stroke(line); };
  const PolylineSink dash = [&](const Polyline& line) {
    cutDashes(line, figure.pen->dash, stroke);
  };
  flatten(figure.path, figure.toDevice, areaOfInterest(figure, window),
          figure.pen->dash.empty() ? stroke : dash);
  return collector.take();
}

}  // namespace offstage
