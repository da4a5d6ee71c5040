#pragma once

#include <span>

#include "protocol/model/drawable.hpp"

namespace offstage {

// Shrinks radii that would overlap, all by one factor, as CSS does.
Radii fitRadii(const Radii& radii, Size size);

// Continues `path` along an upright ellipse, from its point at `startDegrees`, where the path
// must already be. Angles run clockwise from the x axis.
void appendArc(Path& path, Vec2 center, Vec2 radii, double startDegrees, double sweepDegrees);

// These start where SVG's do and run clockwise, which fixes where dashes fall.
Path roundedRectPath(const Rect& rect, const Radii& radii);
Path ellipsePath(const Rect& rect);

// Straight segments, or a Catmull-Rom spline through the points.
Path linePath(std::span<const Vec2> points, bool closed, bool spline);

Path transformed(Path path, const Affine& transform);

// The bounds of the curve itself, not of its control points. A straight path's have no area.
Rect tightBounds(const Path& path, const Affine& transform = {});

}  // namespace offstage
