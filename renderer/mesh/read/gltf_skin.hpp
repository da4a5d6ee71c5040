#pragma once

#include <map>
#include <optional>
#include <span>

#include "renderer/mesh/read/gltf_nodes.hpp"

namespace offstage::renderer {

struct GltfSkin {
  int index = -1;
  Rig::Skin skin;
  JointTransforms atRest;
};

// Works out each skin once, with its joints where their nodes put them.
class GltfSkins {
 public:
  explicit GltfSkins(GltfFile& file) : file_(file) {}

  // Null if the skin is damaged, which adds a warning to the file.
  const GltfSkin* find(int index);

  // Gives the rig those that have been found, with their bones.
  void addTo(Rig& rig);

 private:
  GltfSkin read(int index);

  GltfFile& file_;
  std::optional<GltfNodePlaces> places_;
  std::map<int, std::optional<GltfSkin>> skins_;
};

// Binds a deformer's vertices, which copy the `chosen` ones of `source`, to a skin. It leaves them
// unbound if they have no joints, or damaged ones. Damage adds a warning to the file.
void readGltfInfluences(GltfFile& file, const GltfDescription::Primitive& source,
                        std::span<const uint32_t> chosen, const GltfSkin& skin, Deformer& deformer);

}  // namespace offstage::renderer
