#pragma once

#include "renderer/drawables/measured.hpp"

namespace offstage::renderer {

// Rotation is clockwise as it is seen, whichever way y points.
Affine transformOf(const protocol::Placement& placement, bool yUp);
Affine transformOf(const protocol::PushTransform& push, bool yUp);

// Rounds a drawable's origin, or with Snap::Corners its upright box, down to whole pixels, as
// Render2D's snapping does. `grid` places those pixels.
View snapped(const Measured& measured, View view, const Affine& grid);

// The view inside a drawable: its local space, its effective tint and its own blend mode.
View enter(const Measured& measured, const View& outer);

// Of a node that has a clip, and not a stencil.
protocol::ClipShape clipShapeOf(const protocol::Node& node, const Measured& measured, bool yUp);

}  // namespace offstage::renderer
