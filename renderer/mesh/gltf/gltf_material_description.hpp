#pragma once

#include "renderer/mesh/gltf/gltf_description.hpp"

namespace offstage::renderer {

// Both throw InvalidAsset.
GltfDescription::Material describeMaterial(const protocol::Json& json);
GltfDescription::Texture describeTexture(const protocol::Json& json);

}  // namespace offstage::renderer
