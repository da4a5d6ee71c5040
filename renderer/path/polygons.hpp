#pragma once

#include "renderer/path/stroker.hpp"

namespace offstage::renderer {

// Hands over polygons, in device space, that are the figure within `window`. Those of a fill keep
// its rule, and those of a stroke are to be filled by the non-zero rule.
void tracePolygons(const Figure& figure, const Rect& window, TraceBuffers& buffers,
                   const PolygonSink& sink);

// The same polygons cut to the window, for a reader that cannot hold large coordinates.
protocol::Path polygonsWithin(const Figure& figure, const Rect& window);

}  // namespace offstage::renderer
