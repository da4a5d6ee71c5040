#pragma once

#include "renderer/drawables/measurer.hpp"
#include "renderer/scene/cameras/camera.hpp"

namespace offstage::renderer {

// Shows `framing` everything in 3D under a 2D node.
void addToFraming(const protocol::Node& node, bool yUp, const Measurer& measurer, WorkMeter& work,
                  Framing& framing);

}  // namespace offstage::renderer
