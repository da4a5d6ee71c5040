#pragma once

#include <glm/mat3x3.hpp>
#include <span>

#include "protocol/model/space.hpp"
#include "renderer/queue/object3d.hpp"

namespace offstage::renderer {

// Soft light from all round, a key from the upper left and a fill from the right. They follow the
// camera, whose right, up and back these are, so that a model looks good from any side.
std::vector<protocol::Light> defaultLights(const glm::dmat3& cameraAxes);

Lighting lightingOf(std::span<const protocol::Light> lights);

}  // namespace offstage::renderer
