#pragma once

#include "renderer/mesh/read/gltf_skin.hpp"

namespace offstage::renderer {

// What a node does to the primitives of its mesh.
struct GltfMeshUse {
  const GltfSkin* skin = nullptr;
  std::vector<double> weights;  // Of the morph targets.
  bool rigged = false;          // A clip may deform them later.
};

struct GltfPrimitive {
  std::shared_ptr<const Primitive> primitive;  // At rest. Null if it has no triangles.
  bool skinned = false;  // Its joints have put it in the model's space, whatever node it is on.
  std::shared_ptr<const Deformer> deformer;  // Only if it is rigged, and is not rigid.
};

// Finishes `bind`, whose vertices copy the `chosen` ones of `source`, in its node's pose.
GltfPrimitive deformGltfPrimitive(GltfFile& file, const GltfDescription::Primitive& source,
                                  std::span<const uint32_t> chosen, const GltfMeshUse& use,
                                  Primitive bind);

}  // namespace offstage::renderer
