#pragma once

#include "protocol/model/space.hpp"
#include "renderer/mesh/model.hpp"

namespace offstage::renderer {

// One white, double-sided part, with flat normals if none are given. It is blended if the texture,
// which may be null, has transparency.
Model inlineModel(const protocol::Mesh& mesh, std::shared_ptr<const StraightImage> texture);

}  // namespace offstage::renderer
