#pragma once

#include "renderer/mesh/read/gltf_deformer.hpp"
#include "renderer/mesh/read/gltf_textures.hpp"

namespace offstage::renderer {

GltfPrimitive readGltfPrimitive(GltfFile& file, GltfTextures& textures,
                                const GltfDescription::Primitive& source, const GltfMeshUse& use);

}  // namespace offstage::renderer
