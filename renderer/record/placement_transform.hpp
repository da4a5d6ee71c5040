#pragma once

#include "protocol/model/drawable.hpp"

namespace offstage::renderer {

// Rotation is clockwise as it is seen, whichever way y points.
Affine transformOf(const protocol::Placement& placement, bool yUp);

}  // namespace offstage::renderer
