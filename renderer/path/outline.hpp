#pragma once

#include <span>

#include "protocol/model/drawable.hpp"

namespace offstage::renderer {

// Shrinks radii that would overlap, all by one factor, as CSS does.
protocol::Radii fitRadii(const protocol::Radii& radii, Size size);

// Continues `path` along an upright ellipse, from its point at `startDegrees`, where the path
// must already be. Angles run clockwise from the x axis.
void appendArc(protocol::Path& path, Vec2 center, Vec2 radii, double startDegrees,
               double sweepDegrees);

// These start where SVG's do and run clockwise, which fixes where dashes fall.
protocol::Path roundedRectPath(const Rect& rect, const protocol::Radii& radii);
protocol::Path ellipsePath(const Rect& rect);

// Straight segments, or a Catmull-Rom spline through the points.
protocol::Path linePath(std::span<const Vec2> points, bool closed, bool spline);

protocol::Path transformed(protocol::Path path, const Affine& transform);

// The bounds of the curve itself, not of its control points. A straight path's have no area.
Rect tightBounds(const protocol::Path& path, const Affine& transform = {});

}  // namespace offstage::renderer
