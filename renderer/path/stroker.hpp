#pragma once

#include <functional>
#include <span>

#include "renderer/path/figure.hpp"
#include "renderer/path/polyline.hpp"

namespace offstage::renderer {

using PolygonSink = std::function<void(std::span<const Vec2>)>;

// What polygons are made in, so that tracing many figures allocates little.
struct TraceBuffers {
  Polyline line;
  std::vector<Vec2> corners;
  std::vector<Vec2> farSide;  // Of a stroke.
};

// Where curves have to be followed closely for the pixels in `window` to be right.
Rect areaOfInterest(const Figure& figure, const Rect& window);

// Hands over polygons, in device space, that wind round the points of the figure's stroke within
// `window`, all in one direction, and round no others there.
void outlineStroke(const Figure& figure, const Rect& window, TraceBuffers& buffers,
                   const PolygonSink& sink);

}  // namespace offstage::renderer
