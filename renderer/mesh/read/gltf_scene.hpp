#pragma once

#include "renderer/mesh/gltf/gltf_file.hpp"
#include "renderer/mesh/model.hpp"

namespace offstage::renderer {

// Flattens the default scene. What it does not reach is neither loaded nor checked.
Model readGltfScene(GltfFile& file);

}  // namespace offstage::renderer
