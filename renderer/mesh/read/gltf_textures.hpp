#pragma once

#include <map>
#include <unordered_map>

#include "renderer/mesh/gltf/gltf_file.hpp"
#include "renderer/mesh/model.hpp"

namespace offstage::renderer {

struct ImageHeader;

// Decodes each image of a model once, when a material first shows it.
class GltfTextures {
 public:
  explicit GltfTextures(GltfFile& file) : file_(file) {}

  MeshTexture read(int index, bool showsAlpha);

 private:
  // These two leave its sampling at the defaults.
  MeshTexture image(int index, bool showsAlpha);
  MeshTexture decodeOnce(std::string_view bytes, bool showsAlpha);

  StraightImage decode(std::string_view bytes, const ImageHeader& header, bool showsAlpha);

  GltfFile& file_;
  std::map<std::pair<int, bool>, MeshTexture> byIndex_;
  std::unordered_map<Digest, MeshTexture, Digest::Hash> byContent_;
};

}  // namespace offstage::renderer
