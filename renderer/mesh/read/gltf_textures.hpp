#pragma once

#include <map>
#include <unordered_map>

#include "renderer/mesh/gltf/gltf_file.hpp"
#include "renderer/mesh/model.hpp"

namespace offstage::renderer {

// Decodes each image of a model once, when a material first shows it.
class GltfTextures {
 public:
  explicit GltfTextures(GltfFile& file) : file_(file) {}

  MeshTexture read(int index, bool showsAlpha);

 private:
  using ImagePtr = std::shared_ptr<const StraightImage>;

  ImagePtr image(int index, bool showsAlpha);
  ImagePtr decode(std::string_view bytes, bool showsAlpha);

  GltfFile& file_;
  std::map<std::pair<int, bool>, ImagePtr> byIndex_;
  std::unordered_map<Digest, ImagePtr, Digest::Hash> byContent_;
};

}  // namespace offstage::renderer
