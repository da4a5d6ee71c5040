#pragma once

#include "renderer/mesh/gltf/gltf_file.hpp"

namespace offstage::renderer {

// A light of KHR_lights_punctual, without its transform. Absent if the model's lights are not
// wanted, or with a warning if this one is of an unknown type.
std::optional<ModelLight> readGltfLight(GltfFile& file, int index);

}  // namespace offstage::renderer
