#pragma once

#include <functional>
#include <span>

#include "renderer/path/rasterizer.hpp"

namespace offstage::renderer {

using PolygonSink = std::function<void(std::span<const Vec2>)>;

// Where curves have to be followed closely for the pixels in `window` to be right.
Rect areaOfInterest(const Figure& figure, const Rect& window);

// Hands over convex polygons, in device space, whose union within `window` is the figure's stroke.
// Pieces that abut share their corners exactly.
void strokeInPieces(const Figure& figure, const Rect& window, const PolygonSink& sink);

}  // namespace offstage::renderer
