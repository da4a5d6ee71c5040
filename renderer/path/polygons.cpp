#include "renderer/path/polygons.hpp"

#include "renderer/path/polyline.hpp"
#include "renderer/support/room.hpp"

namespace offstage::renderer {
namespace {

// Keeps the part of a polygon where `side * (coordinate - edge)` is not negative. Winding numbers
// there do not change.
std::vector<Vec2> cutPolygon(const std::vector<Vec2>& polygon, double Vec2::* axis, double edge,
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

std::vector<Vec2> cutToWindow(std::vector<Vec2> polygon, const Rect& window) {
  polygon = cutPolygon(polygon, &Vec2::x, window.left, 1);
  polygon = cutPolygon(polygon, &Vec2::x, window.right, -1);
  polygon = cutPolygon(polygon, &Vec2::y, window.top, 1);
  polygon = cutPolygon(polygon, &Vec2::y, window.bottom, -1);
  // Rounding at huge magnitudes can leave a crossing anywhere.
  for (Vec2& point : polygon) {
    point = {std::fmin(std::fmax(point.x, window.left), window.right),
             std::fmin(std::fmax(point.y, window.top), window.bottom)};
  }
  return polygon;
}

}  // namespace

void tracePolygons(const Figure& figure, const Rect& window, TraceBuffers& buffers,
                   const PolygonSink& sink) {
  if (figure.pen) return outlineStroke(figure, window, buffers, sink);
  const auto place = [&](const Polyline& outline) {
    const Affine toDevice = figure.toDevice;
    Vec2* const corners = withRoomFor(outline.vertices.size(), buffers.corners);
    std::ranges::transform(outline.vertices, corners, [&](const Polyline::Vertex& vertex) {
      return toDevice.apply(vertex.at);
    });
    sink({corners, outline.vertices.size()});
  };
  flatten(figure.path, {figure.toDevice, window}, buffers.line, std::cref(place));
}

protocol::Path polygonsWithin(const Figure& figure, const Rect& window) {
  protocol::Path polygons;
  TraceBuffers buffers;
  tracePolygons(figure, window, buffers, [&](std::span<const Vec2> corners) {
    const std::vector<Vec2> polygon = cutToWindow({corners.begin(), corners.end()}, window);
    if (polygon.size() < 3) return;
    polygons.moveTo(polygon.front());
    for (const Vec2 point : std::span(polygon).subspan(1)) polygons.lineTo(point);
  });
  return polygons;
}

}  // namespace offstage::renderer
