#pragma once

#include "renderer/canvas/measurer.hpp"

namespace offstage {

// Rotation is clockwise as it is seen, whichever way y points.
Affine transformOf(const Placement& placement, bool yUp);

// The view inside a drawable: its local space, its effective tint and its own blend mode.
View enter(const Measured& measured, const View& outer);

}  // namespace offstage
