#pragma once

#include "renderer/mesh/read/gltf_skin.hpp"
#include "renderer/mesh/read/gltf_textures.hpp"

namespace offstage::renderer {

struct GltfPrimitive {
  std::shared_ptr<const Primitive> primitive;  // Null if it has no triangles.
  bool posed = false;  // Its joints have put it in the model's space, whatever node it is on.
};

// `joints` is null on a node without a skin.
GltfPrimitive readGltfPrimitive(GltfFile& file, GltfTextures& textures,
                                const GltfDescription::Primitive& source,
                                const JointTransforms* joints);

}  // namespace offstage::renderer
