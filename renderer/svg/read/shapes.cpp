#include "protocol/model/path_segments.hpp"
#include "renderer/path/outline.hpp"
#include "renderer/svg/css/syntax.hpp"
#include "renderer/svg/read/elements.hpp"

namespace offstage::renderer::svg {
namespace {

Geometry geometryFrom(protocol::Path path, std::vector<size_t> ends = {}) {
  return {outlineOf(std::move(path)), std::move(ends)};
}

Geometry geometryOfData(std::string_view data, Reading& reading) {
  constexpr double kWorkPerDataByte = 10;
  constexpr double kWorkPerPathPoint = 30;
  reading.charge(kWorkPerDataByte * static_cast<double>(data.size()));
  protocol::PathSegments segments = protocol::parsePathSegments(data);
  reading.charge(kWorkPerPathPoint * static_cast<double>(segments.path.points.size()));
  return geometryFrom(std::move(segments.path), std::move(segments.ends));
}

Geometry geometryOfPoints(const Element& element) {
  const std::vector<double> numbers = leadingNumbers(element["points"]);
  std::vector<Vec2> points;
  for (size_t i = 0; i + 1 < numbers.size(); i += 2) points.push_back({numbers[i], numbers[i + 1]});
  return geometryFrom(linePath(points, element.is("polygon"), false));
}

// Each stands in for the other.
Vec2 radiiOf(const Element& element, const Style& style, const Scope& scope) {
  std::optional<double> x = scope.length(element, style, Property::Rx);
  std::optional<double> y = scope.length(element, style, Property::Ry);
  if (x < 0) x.reset();
  if (y < 0) y.reset();
  return {x.value_or(y.value_or(0)), y.value_or(x.value_or(0))};
}

const Geometry& keptGeometry(const Element& element, Document& document) {
  const auto [entry, isNew] = document.geometries.try_emplace(&element);
  if (isNew) {
    entry->second = element.is("path") ? geometryOfData(element["d"], document.reading)
                                       : geometryOfPoints(element);
  }
  return entry->second;
}

// What a length of 1 along the shape stands for, if it has a pathLength.
double dashScaleOf(const Element& element, const Outline& outline, Reading& reading) {
  const std::optional<double> stated = parseNumber(element["pathLength"]);
  if (!(stated > 0)) return 1;
  reading.charge(MeasuredPath::kWorkPerPoint * static_cast<double>(outline.path.points.size()));
  return MeasuredPath(outline.path).length() / *stated;
}

}  // namespace

protocol::Path roundedPath(const Rect& rect, Vec2 radii) {
  radii = {std::min(radii.x, rect.width() / 2), std::min(radii.y, rect.height() / 2)};
  if (radii.x <= 0 || radii.y <= 0) return outlineOf(rect)->path;
  const Rect inner{rect.left + radii.x, rect.top + radii.y, rect.right - radii.x,
                   rect.bottom - radii.y};
  protocol::Path path;
  path.moveTo({inner.left, rect.top});
  const auto corner = [&](Vec2 from, Vec2 center, double degrees) {
    path.lineTo(from);
    appendArc(path, center, radii, degrees, 90);
  };
  corner({inner.right, rect.top}, {inner.right, inner.top}, -90);
  corner({rect.right, inner.bottom}, {inner.right, inner.bottom}, 0);
  corner({inner.left, rect.bottom}, {inner.left, inner.bottom}, 90);
  corner({rect.left, inner.top}, {inner.left, inner.top}, 180);
  path.close();
  return path;
}

bool isShape(const Element& element) {
  return element.is("path") || element.is("rect") || element.is("circle") ||
         element.is("ellipse") || element.is("line") || element.is("polyline") ||
         element.is("polygon");
}

Geometry geometryOf(const Element& element, const Style& style, const Scope& scope) {
  const auto length = [&](Property property) {
    return scope.length(element, style, property).value_or(0);
  };
  if (element.is("rect")) {
    const Rect rect = Rect::fromSize(length(Property::X), length(Property::Y),
                                     length(Property::Width), length(Property::Height));
    return rect.empty() ? Geometry{}
                        : geometryFrom(roundedPath(rect, radiiOf(element, style, scope)));
  }
  if (element.is("circle") || element.is("ellipse")) {
    const Vec2 radii =
        element.is("circle") ? Vec2{1, 1} * length(Property::R) : radiiOf(element, style, scope);
    const Rect rect = Rect{-radii.x, -radii.y, radii.x, radii.y}.moved(length(Property::Cx),
                                                                       length(Property::Cy));
    return rect.empty() ? Geometry{} : geometryFrom(ellipsePath(rect));
  }
  if (element.is("line")) {
    const auto point = [&](const char* x, const char* y) {
      return Vec2{scope.length(element[x], style, Scope::Axis::X).value_or(0),
                  scope.length(element[y], style, Scope::Axis::Y).value_or(0)};
    };
    return geometryFrom(linePath(std::array{point("x1", "y1"), point("x2", "y2")}, false, false));
  }
  if (element.is("path") && !style[Property::D].empty()) {
    const std::optional<Call> call = asCall(style[Property::D]);
    return call ? geometryOfData(unquoted(call->arguments), scope.document.reading) : Geometry{};
  }
  const Geometry& kept = keptGeometry(element, scope.document);
  scope.document.reading.charge(static_cast<double>(kept.ends.size()));
  return kept;
}

NodePtr readShape(const Element& element, const Style& style, const Scope& scope) {
  const Geometry geometry = geometryOf(element, style, scope);
  if (!geometry.outline || geometry.outline->path.verbs.empty()) return {};
  const Rect box = geometry.outline->bounds;
  if (!style.is(Property::Visibility, "visible")) return withBox({}, box);
  const bool isDashed = style[Property::StrokeDasharray] != "none";
  const double dashScale =
      isDashed ? dashScaleOf(element, *geometry.outline, scope.document.reading) : 1;
  const Shape shape = paintedShape(geometry.outline, box, style, scope, dashScale);
  const bool takesMarkers = !element.is("rect") && !element.is("circle") && !element.is("ellipse");
  const NodePtr markers =
      takesMarkers && !scope.clipping ? readMarkers(geometry, style, scope) : nullptr;
  if (!markers) return makeNode(shape);

  Group parts;
  for (const std::string_view part : paintOrderOf(style)) {
    Shape one = shape;
    if (part == "fill") one.stroke.reset();
    if (part == "stroke") one.fill.reset();
    NodePtr drawn = part == "markers" ? markers : makeNode(std::move(one));
    parts.children.push_back(std::move(drawn));
  }
  return makeNode(std::move(parts));
}

}  // namespace offstage::renderer::svg
