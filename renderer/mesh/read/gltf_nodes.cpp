#include "renderer/mesh/read/gltf_nodes.hpp"

#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <ranges>

#include "renderer/mesh/gltf/gltf_checks.hpp"

namespace offstage::renderer {

glm::dmat4 localTransformOf(const GltfDescription::Node& node, int index) {
  const auto has = [&](const std::vector<double>& numbers, std::string_view key, size_t count) {
    if (numbers.empty() || numbers.size() == count) return !numbers.empty();
    throw damagedModel(
        fmt::format("nodes[{}].{} has {} numbers, not {}", index, key, numbers.size(), count));
  };
  if (has(node.matrix, "matrix", 16)) return glm::make_mat4(node.matrix.data());
  glm::dmat4 transform(1);
  if (has(node.translation, "translation", 3)) {
    transform = glm::translate(transform, glm::make_vec3(node.translation.data()));
  }
  if (const auto& turn = node.rotation; has(turn, "rotation", 4)) {
    transform *= glm::mat4_cast(glm::normalize(glm::dquat(turn[3], turn[0], turn[1], turn[2])));
  }
  if (has(node.scale, "scale", 3)) {
    transform = glm::scale(transform, glm::make_vec3(node.scale.data()));
  }
  return transform;
}

GltfNodePlaces::GltfNodePlaces(GltfFile& file) : file_(file) {
  const std::vector<GltfDescription::Node>& nodes = file.description().nodes;
  file.budget().chargeTemporary(static_cast<double>(nodes.size() * sizeof(NodePlace)));
  places_.resize(nodes.size());
  for (int index = 0; index < std::ssize(nodes); ++index) {
    for (const int child : nodes[index].children) {
      if (child >= 0 && child < std::ssize(nodes) && places_[child].parent < 0)
        places_[child].parent = index;
    }
  }
}

const glm::dmat4& GltfNodePlaces::toModel(int index) {
  std::vector<int> unplaced;  // The node, and its ancestors up to one whose place is known.
  int above = index;
  do {
    if (itemAt(places_, above, "nodes").toModel) break;
    if (unplaced.size() == places_.size()) throw damagedModel("its joints form a cycle");
    file_.budget().chargeTemporary(sizeof(glm::dmat4));
    unplaced.push_back(above);
    above = places_[above].parent;
  } while (above >= 0);
  glm::dmat4 transform = above < 0 ? glm::dmat4(1) : *places_[above].toModel;
  for (const int node : std::views::reverse(unplaced)) {
    transform *= localTransformOf(file_.description().nodes[node], node);
    places_[node].toModel = transform;
  }
  return *places_[index].toModel;
}

}  // namespace offstage::renderer
