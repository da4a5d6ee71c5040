#include "renderer/svg/read/elements.hpp"

namespace offstage::renderer::svg {
namespace {

// Where two segments meet. A direction is zero if there is no segment on that side.
struct Vertex {
  Vec2 at;
  Vec2 in;
  Vec2 out;
};

Vec2 firstDirection(std::initializer_list<Vec2> directions) {
  const auto found = std::ranges::find_if(directions, [](Vec2 v) { return v != Vec2{}; });
  return found == directions.end() ? Vec2{} : *found;
}

std::vector<Vertex> verticesOf(const Geometry& geometry) {
  using Verb = protocol::Path::Verb;
  const protocol::Path& path = geometry.outline->path;
  std::vector<Vertex> vertices;
  const Vec2* p = path.points.data();
  Vec2 at;
  size_t start = 0;
  bool continues = false;  // The last verb was not the end of its segment.
  for (size_t i = 0; i < path.verbs.size(); ++i) {
    const Verb verb = path.verbs[i];
    const bool ends = geometry.ends.empty() || std::ranges::binary_search(geometry.ends, i + 1);
    if (verb == Verb::Move) {
      at = *p++;
      if (ends || vertices.empty()) vertices.push_back({at});
      start = vertices.size() - 1;
      continue;
    }
    const Vec2 to = verb == Verb::Close ? vertices[start].at : p[verb == Verb::Cubic ? 2 : 0];
    Vec2 leaving = to - at;
    Vec2 arriving = to - at;
    if (verb == Verb::Cubic) {
      leaving = firstDirection({p[0] - at, p[1] - at, leaving});
      arriving = firstDirection({to - p[1], to - p[0], arriving});
    }
    p += verb == Verb::Cubic ? 3 : verb == Verb::Line ? 1 : 0;
    if (!continues) vertices.back().out = leaving;
    continues = !ends;
    at = to;
    if (ends) vertices.push_back({to, firstDirection({arriving, vertices.back().in})});
    if (verb == Verb::Close) vertices.back().out = vertices[start].out;
  }
  return vertices;
}

double headingOf(const Vertex& vertex) {
  const auto degrees = [](Vec2 v) { return std::atan2(v.y, v.x) / radians(1); };
  const double in = degrees(firstDirection({vertex.in, vertex.out}));
  const double out = degrees(firstDirection({vertex.out, vertex.in}));
  return (in + out) / 2 + (std::abs(in - out) > 180 ? 180 : 0);
}

// A marker with its reference point at the origin, not yet turned.
NodePtr readMarker(const Element& marker, const Style& context, const Scope& scope) {
  const Style& style = scope.document.styler.styleInPlace(marker);
  const auto length = [&](const char* name, Scope::Axis axis, double otherwise) {
    return scope.length(marker[name], style, axis).value_or(otherwise);
  };
  const Rect rect{0, 0, length("markerWidth", Scope::Axis::X, 3),
                  length("markerHeight", Scope::Axis::Y, 3)};
  const auto viewport =
      fitViewBox(viewBoxOf(marker["viewBox"]), rect, marker["preserveAspectRatio"]);
  if (!viewport) return {};
  NodePtr node = readInPlace(marker, {scope.document, scope.viewport, &context});
  node = transformed(withEffects(node, style, scope), viewport->transform);
  if (!style.is(Property::Overflow, "visible auto")) node = makeNode(Cropped{node, rect});
  const Vec2 reference = viewport->transform.apply(
      {length("refX", Scope::Axis::X, 0), length("refY", Scope::Axis::Y, 0)});
  const double scale =
      marker["markerUnits"] == "userSpaceOnUse" ? 1 : strokeWidthOf(context, scope);
  return transformed(node, Affine::scaling(scale, scale) * Affine::translation(reference * -1));
}

}  // namespace

NodePtr readMarkers(const Geometry& geometry, const Style& style, const Scope& scope) {
  std::vector<Vertex> vertices;
  Group group;
  for (const Property property :
       {Property::MarkerStart, Property::MarkerMid, Property::MarkerEnd}) {
    if (style[property] == "none") continue;
    const Element* marker = scope.document.followUrl(style[property], "marker");
    const NodePtr node = marker != nullptr ? readMarker(*marker, style, scope) : nullptr;
    if (!node) continue;
    scope.document.reading.charge(50 * static_cast<double>(geometry.outline->path.verbs.size()));
    if (vertices.empty()) vertices = verticesOf(geometry);
    const std::string_view orient = (*marker)["orient"];
    const bool follows = orient == "auto" || orient == "auto-start-reverse";
    const bool isStart = property == Property::MarkerStart;
    const double angle =
        isStart && orient == "auto-start-reverse" ? 180 : parseAngle(orient).value_or(0);
    const size_t last = vertices.size() - 1;
    const size_t begin = isStart ? 0 : property == Property::MarkerMid ? 1 : last;
    const size_t end = property == Property::MarkerMid ? last : begin + 1;
    for (size_t i = begin; i < end; ++i) {
      scope.document.reading.countNode();
      const Affine turn = Affine::rotation(angle + (follows ? headingOf(vertices[i]) : 0));
      group.children.push_back(transformed(node, Affine::translation(vertices[i].at) * turn));
    }
  }
  // Markers are no part of a bounding box.
  return withBox(makeNode(std::move(group)), {});
}

}  // namespace offstage::renderer::svg
