#pragma once

#include <glm/mat4x4.hpp>
#include <optional>
#include <vector>

#include "renderer/mesh/gltf/gltf_file.hpp"

namespace offstage::renderer {

// To its parent's space. `index` names it in messages.
glm::dmat4 localTransformOf(const GltfDescription::Node& node, int index);

// Where any node lies in the model, whether or not the scene reaches it. One with several parents
// goes by the first.
class GltfNodePlaces {
 public:
  explicit GltfNodePlaces(GltfFile& file);

  const glm::dmat4& toModel(int index);

 private:
  struct NodePlace {
    int parent = -1;
    std::optional<glm::dmat4> toModel;  // Worked out when first needed.
  };

  GltfFile& file_;
  std::vector<NodePlace> places_;
};

}  // namespace offstage::renderer
