#pragma once

#include "protocol/base/geometry.hpp"
#include "renderer/mesh/read/gltf_textures.hpp"

namespace offstage::renderer {

// Where a texture's coordinates come from.
struct UvSource {
  int accessor = -1;  // Negative for none.
  Affine transform;

  bool operator==(const UvSource&) const = default;
};

struct GltfMaterial {
  MeshMaterial material;
  UvSource baseUv;
  UvSource emissiveUv;
  std::vector<UvSource> moreUvs;  // Up to three, for the maps that use neither of those.
};

GltfMaterial readGltfMaterial(GltfFile& file, GltfTextures& textures,
                              const GltfDescription::Primitive& primitive);

}  // namespace offstage::renderer
