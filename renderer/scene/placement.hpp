#pragma once

#include "renderer/drawables/measured.hpp"
#include "renderer/record/placement_transform.hpp"

namespace offstage::renderer {

Affine transformOf(const protocol::PushTransform& push, bool yUp);

// Rounds a drawable's origin, or with Snap::Corners its upright box, down to whole pixels, as
// Render2D's snapping does. `grid` places those pixels.
View snapped(const Measured& measured, View view, const Affine& grid);

// The view inside a drawable: its local space, its effective tint and its own blend mode.
View enter(const Measured& measured, const View& outer);

// Of a node that has a clip, and not a stencil.
protocol::ClipShape clipShapeOf(const protocol::Node& node, const Measured& measured, bool yUp);

}  // namespace offstage::renderer
