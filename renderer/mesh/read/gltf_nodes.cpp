#include "renderer/mesh/read/gltf_nodes.hpp"

#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <ranges>

#include "renderer/mesh/gltf/gltf_checks.hpp"

namespace offstage::renderer {
namespace {

// glTF forbids a matrix on an animated node, but exporters write them.
NodePose poseOfMatrix(const glm::dmat4& matrix) {
  NodePose pose{.translation = matrix[3]};
  glm::dmat3 axes(matrix);
  const bool mirrored = glm::determinant(axes) < 0;
  for (int axis = 0; axis < 3; ++axis) {
    pose.scale[axis] = glm::length(axes[axis]) * (mirrored && axis == 0 ? -1 : 1);
    axes[axis] = pose.scale[axis] == 0 ? glm::dmat3(1)[axis] : axes[axis] / pose.scale[axis];
  }
  pose.rotation = glm::normalize(glm::quat_cast(axes));
  return pose;
}

// Its lists have the right lengths.
NodePose restPoseOf(const GltfDescription::Node& node) {
  if (!node.matrix.empty()) return poseOfMatrix(glm::make_mat4(node.matrix.data()));
  NodePose pose;
  if (!node.translation.empty()) pose.translation = glm::make_vec3(node.translation.data());
  if (!node.rotation.empty()) pose.rotation = unitRotation(node.rotation);
  if (!node.scale.empty()) pose.scale = glm::make_vec3(node.scale.data());
  return pose;
}

}  // namespace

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
  if (has(node.rotation, "rotation", 4)) {
    transform *= glm::mat4_cast(unitRotation(node.rotation));
  }
  if (has(node.scale, "scale", 3)) {
    transform = glm::scale(transform, glm::make_vec3(node.scale.data()));
  }
  return transform;
}

void readRigNodes(GltfFile& file, Rig& rig) {
  const std::vector<GltfDescription::Node>& nodes = file.description().nodes;
  for (const GltfDescription::Node& node : nodes) {
    file.budget().chargeKept(static_cast<double>(sizeof(Rig::Node) + node.name.size()));
    rig.nodes.push_back({std::string(node.name)});
  }
  for (const auto* placements : {&rig.placements, &rig.bones}) {
    file.budget().chargeKept(static_cast<double>(std::span(*placements).size_bytes()));
    for (const auto [node, parent] : *placements) {
      rig.nodes[node].toParent = localTransformOf(nodes[node], node);
      rig.nodes[node].rest = restPoseOf(nodes[node]);
    }
  }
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

int GltfNodePlaces::boneOf(int index) {
  std::vector<int> unplaced;  // The node, and its ancestors up to one whose place is known.
  int above = index;
  do {
    if (itemAt(places_, above, "nodes").bone >= 0) break;
    if (unplaced.size() == places_.size()) throw damagedModel("its joints form a cycle");
    file_.budget().chargeTemporary(sizeof(glm::dmat4));
    unplaced.push_back(above);
    above = places_[above].parent;
  } while (above >= 0);
  int parent = above < 0 ? -1 : places_[above].bone;
  for (const int node : std::views::reverse(unplaced)) {
    const glm::dmat4 toParent = localTransformOf(file_.description().nodes[node], node);
    toModel_.push_back(parent < 0 ? toParent : toModel_[parent] * toParent);
    bones_.push_back({node, parent});
    parent = places_[node].bone = static_cast<int>(bones_.size() - 1);
  }
  return places_[index].bone;
}

}  // namespace offstage::renderer
