#pragma once

#include <glm/mat4x4.hpp>
#include <map>
#include <span>

#include "renderer/mesh/model.hpp"
#include "renderer/mesh/read/gltf_nodes.hpp"

namespace offstage::renderer {

// For each joint of a skin, what takes a vertex that follows it alone to the model's space.
using JointTransforms = std::vector<glm::dmat4>;

// Works out each skin once, with its joints where their nodes put them.
class GltfSkins {
 public:
  explicit GltfSkins(GltfFile& file) : file_(file) {}

  // Null if the skin is damaged, which the file is told of.
  const JointTransforms* find(int index);

 private:
  JointTransforms read(int index);

  GltfFile& file_;
  std::optional<GltfNodePlaces> places_;
  std::map<int, std::optional<JointTransforms>> skins_;
};

// Moves a primitive's vertices, which copy the `chosen` ones of `source`, with their joints.
// Returns false and moves none if they have no joints, or damaged ones, which the file is told of.
bool poseGltfPrimitive(GltfFile& file, const GltfDescription::Primitive& source,
                       std::span<const uint32_t> chosen, const JointTransforms& joints,
                       Primitive& primitive);

}  // namespace offstage::renderer
