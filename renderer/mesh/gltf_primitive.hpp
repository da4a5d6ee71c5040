#pragma once

#include "renderer/mesh/gltf_textures.hpp"

namespace offstage::renderer {

// Null if it has no triangles.
std::shared_ptr<const Primitive> readGltfPrimitive(GltfFile& file, GltfTextures& textures,
                                                   const GltfDescription::Primitive& source);

}  // namespace offstage::renderer
