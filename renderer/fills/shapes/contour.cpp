#include "renderer/fills/shapes/contour.hpp"

#include "renderer/fills/paints/paint_material.hpp"
#include "renderer/fills/shapes/figure_fill.hpp"
#include "renderer/path/outline.hpp"
#include "renderer/record/polygon.hpp"

namespace offstage::renderer {
namespace {

constexpr double kRoundingSlack = 1e-9;

// The factor by which the radii must shrink to fit the sides, or 1.
double fittingFactor(const Contour& contour) {
  const auto& [topLeft, topRight, bottomRight, bottomLeft] = contour.radii;
  const double across = std::max(topLeft.x + topRight.x, bottomLeft.x + bottomRight.x);
  const double down = std::max(topLeft.y + bottomLeft.y, topRight.y + bottomRight.y);
  const auto factor = [](double needed, double room) { return needed > room ? room / needed : 1; };
  return std::min(factor(across, contour.rect.width()), factor(down, contour.rect.height()));
}

// A quarter of an ellipse, clockwise from `degrees`.
struct CornerArc {
  Vec2 center;
  Vec2 radii;
  double degrees;

  Vec2 at(double part) const {
    const Vec2 unit = Affine::rotation(degrees + 90 * part).apply({1, 0});
    return center + Vec2{unit.x * radii.x, unit.y * radii.y};
  }
};

std::array<CornerArc, 4> arcsOf(const Contour& contour) {
  const auto& [left, top, right, bottom] = contour.rect;
  const std::array<Vec2, 4>& r = contour.radii;
  return {CornerArc{{left + r[0].x, top + r[0].y}, r[0], 180},
          CornerArc{{right - r[1].x, top + r[1].y}, r[1], 270},
          CornerArc{{right - r[2].x, bottom - r[2].y}, r[2], 0},
          CornerArc{{left + r[3].x, bottom - r[3].y}, r[3], 90}};
}

// The part of a convex polygon on the clockwise side of a line.
std::vector<Vec2> cutByChord(const std::vector<Vec2>& polygon, Vec2 from, Vec2 to) {
  std::vector<Vec2> kept;
  for (size_t i = 0; i < polygon.size(); ++i) {
    const Vec2 point = polygon[i];
    const Vec2 next = polygon[(i + 1) % polygon.size()];
    const double here = (to - from).cross(point - from);
    const double there = (to - from).cross(next - from);
    if (here >= 0) kept.push_back(point);
    if ((here < 0) != (there < 0)) kept.push_back(point + (next - point) * (here / (here - there)));
  }
  return kept;
}

// The rectangle with each corner cut away, which is right even where the arcs cross.
std::vector<Vec2> polygonOf(const Contour& contour) {
  constexpr int kChords = 64;
  const std::array<Vec2, 4> corners = cornersOf(contour.rect, {});
  std::vector<Vec2> polygon(corners.begin(), corners.end());
  for (const CornerArc& arc : arcsOf(contour)) {
    for (int i = 0; i < kChords && arc.radii != Vec2{}; ++i) {
      polygon = cutByChord(polygon, arc.at(1.0 * i / kChords), arc.at((i + 1.0) / kChords));
    }
  }
  return polygon;
}

// As in CSS, a radius smaller than the spread grows less, so that a sharp corner stays sharp.
double spreadRadius(double radius, double by) {
  if (radius >= by) return std::max(radius + by, 0.0);
  return radius + by * (1 + std::pow(radius / by - 1, 3));
}

Vec2 squareIfFlat(Vec2 radii) { return radii.x > 0 && radii.y > 0 ? radii : Vec2{}; }

}  // namespace

Contour Contour::of(const Box& box) {
  const protocol::Radii& r = box.radii;
  return {box.rect, {Vec2{r[0], r[0]}, Vec2{r[1], r[1]}, Vec2{r[2], r[2]}, Vec2{r[3], r[3]}}};
}

std::optional<Box> Contour::asBox() const {
  if (rect.empty()) return Box{};
  if (fittingFactor(*this) < 1 - kRoundingSlack) return std::nullopt;
  if (!std::ranges::all_of(radii, [](Vec2 r) { return r.x == r.y; })) return std::nullopt;
  return Box{rect, {radii[0].x, radii[1].x, radii[2].x, radii[3].x}};
}

void Contour::addTo(protocol::Path& path) const {
  if (rect.empty()) return;
  if (fittingFactor(*this) < 1 - kRoundingSlack) {
    const std::vector<Vec2> polygon = polygonOf(*this);
    if (polygon.empty()) return;
    path.moveTo(polygon.back());
    for (const Vec2 point : polygon) path.lineTo(point);
  } else {
    const std::array<CornerArc, 4> arcs = arcsOf(*this);
    path.moveTo(arcs.back().at(1));
    for (const CornerArc& arc : arcs) {
      path.lineTo(arc.at(0));
      if (arc.radii != Vec2{}) appendArc(path, arc.center, arc.radii, arc.degrees, 90);
    }
  }
  path.close();
}

protocol::ClipShape Contour::asClip(const View& view) const {
  if (const std::optional<Box> box = asBox()) return {box->rect, localCorners(box->radii, view)};
  protocol::Path path;
  addTo(path);
  return {.path = std::move(path)};
}

Contour Contour::inside(const protocol::Insets& widths) const {
  const auto [top, right, bottom, left] = widths;
  return {
      {rect.left + left, rect.top + top, rect.right - right, rect.bottom - bottom},
      {squareIfFlat(radii[0] - Vec2{left, top}), squareIfFlat(radii[1] - Vec2{right, top}),
       squareIfFlat(radii[2] - Vec2{right, bottom}), squareIfFlat(radii[3] - Vec2{left, bottom})}};
}

Contour Contour::spread(double by) const {
  Contour result{rect.inflated(by), radii};
  if (result.rect.empty()) return {};
  for (Vec2& r : result.radii) r = squareIfFlat({spreadRadius(r.x, by), spreadRadius(r.y, by)});
  const double factor = fittingFactor(result);
  for (Vec2& r : result.radii) r = r * factor;
  return result;
}

protocol::Insets localSides(const protocol::Insets& widths, const View& view) {
  return view.yUp ? protocol::Insets{widths.bottom, widths.right, widths.top, widths.left} : widths;
}

void fillBetween(PaintContext& context, const Material& material, const Contour& outer,
                 const Contour& inner, const View& view) {
  if (outer.rect.empty() || outer.rect == inner.rect) return;
  if (const std::optional<Box> box = outer.asBox()) {
    if (inner.rect.empty()) return fillBox(context, material, *box, view);
    const double width = inner.rect.left - outer.rect.left;
    const Contour even = outer.inside({width, width, width, width});
    const auto near = [](Vec2 a, Vec2 b) { return (a - b).length() < kRoundingSlack; };
    if (std::ranges::equal(cornersOf(even.rect, {}), cornersOf(inner.rect, {}), near) &&
        std::ranges::equal(even.radii, inner.radii, near) &&
        fillRing(context, material, *box, width, view)) {
      return;
    }
  }
  protocol::Path path;
  outer.addTo(path);
  inner.addTo(path);
  fillFigure(context, material, {path, view.transform, protocol::FillRule::EvenOdd}, view.clip);
}

}  // namespace offstage::renderer
