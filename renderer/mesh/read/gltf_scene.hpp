#pragma once

#include "renderer/mesh/gltf/gltf_file.hpp"
#include "renderer/mesh/model.hpp"

namespace offstage::renderer {

// Flattens the default scene. What it does not reach is neither loaded nor checked. Only a
// `rigged` model has its animations read, and can be posed.
Model readGltfScene(GltfFile& file, bool rigged = false);

}  // namespace offstage::renderer
