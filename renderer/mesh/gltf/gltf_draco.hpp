#pragma once

#include "renderer/mesh/gltf/gltf_file.hpp"

namespace offstage::renderer {

// While it lives, the accessors of a primitive that is compressed with Draco read its decoded data.
class GltfDecodedPrimitive {
 public:
  // Any other primitive is left as it is. Throws InvalidAsset or LimitExceeded.
  GltfDecodedPrimitive(GltfFile& file, const GltfDescription::Primitive& source);
  GltfDecodedPrimitive(const GltfDecodedPrimitive&) = delete;
  ~GltfDecodedPrimitive() { file_.decodedAccessors().clear(); }

  bool isCompressed() const { return mesh_.has_value(); }
  // Three vertex numbers for each triangle, if it is compressed.
  std::vector<uint32_t> takeCorners() { return std::move(mesh_->indices); }

 private:
  GltfFile& file_;
  std::optional<DracoMesh> mesh_;
};

}  // namespace offstage::renderer
