#pragma once

#include "renderer/queue/plan.hpp"

namespace offstage::renderer {

// Fills in the plan's vertices and indices, and each call's range in them.
void writeGeometry(const Frame& frame, Plan& plan);

}  // namespace offstage::renderer
