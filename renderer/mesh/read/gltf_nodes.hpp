#pragma once

#include <glm/mat4x4.hpp>
#include <vector>

#include "renderer/mesh/gltf/gltf_file.hpp"
#include "renderer/mesh/pose/rig.hpp"

namespace offstage::renderer {

// To its parent's space. `index` names it in messages.
glm::dmat4 localTransformOf(const GltfDescription::Node& node, int index);

// Fills in the names of all the file's nodes, and the poses of those that the rig places.
void readRigNodes(GltfFile& file, Rig& rig);

// Where any node lies in the model, whether or not the scene reaches it. One with several parents
// goes by the first.
class GltfNodePlaces {
 public:
  explicit GltfNodePlaces(GltfFile& file);

  // Places the node and its ancestors, and returns its index among bones().
  int boneOf(int index);
  const glm::dmat4& toModel(int bone) const { return toModel_[bone]; }
  const std::vector<Rig::Placement>& bones() const { return bones_; }

 private:
  struct NodePlace {
    int parent = -1;
    int bone = -1;  // Negative until it is first needed.
  };

  GltfFile& file_;
  std::vector<NodePlace> places_;
  std::vector<Rig::Placement> bones_;
  std::vector<glm::dmat4> toModel_;  // For each bone.
};

}  // namespace offstage::renderer
