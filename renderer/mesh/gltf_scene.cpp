#include "renderer/mesh/gltf_scene.hpp"

#include <algorithm>
#include <cfloat>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <glm/mat4x4.hpp>
#include <map>

#include "renderer/mesh/gltf_checks.hpp"
#include "renderer/mesh/gltf_primitive.hpp"

namespace offstage::renderer {
namespace {

std::vector<int> rootNodesOf(const GltfDescription& description) {
  if (!description.scenes.empty()) {
    return itemAt(description.scenes, std::max(description.scene, 0), "scenes").nodes;
  }
  std::set<int> children;
  for (const GltfDescription::Node& node : description.nodes) {
    children.insert(node.children.begin(), node.children.end());
  }
  std::vector<int> roots;
  for (int index = 0; index < std::ssize(description.nodes); ++index) {
    if (!children.contains(index)) roots.push_back(index);
  }
  if (roots.empty() && !children.empty()) throw damagedModel("its nodes form a cycle");
  return roots;
}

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

std::array<double, 16> checkedColumnsOf(const glm::dmat4& transform, int node) {
  std::array<double, 16> columns{};
  std::copy_n(glm::value_ptr(transform), columns.size(), columns.begin());
  if (std::ranges::all_of(columns, [](double value) { return std::abs(value) <= FLT_MAX; })) {
    return columns;
  }
  throw damagedModel(fmt::format("the transform of nodes[{}] is too large for a float", node));
}

// Keeps its own stack, because a hierarchy can be as deep as the file is long.
class GltfSceneWalker {
 public:
  explicit GltfSceneWalker(GltfFile& file)
      : file_(file), textures_(file), isOpen_(file.description().nodes.size()) {}

  void walk(int root) {
    enter(root, glm::dmat4(1));
    while (!open_.empty()) {
      OpenNode& top = open_.back();
      const std::vector<int>& children = file_.description().nodes[top.index].children;
      if (top.nextChild < children.size()) {
        enter(children[top.nextChild++], top.transform);
      } else {
        isOpen_[top.index] = false;
        open_.pop_back();
      }
    }
  }

  std::vector<ModelPart> parts;

 private:
  using Primitives = std::vector<std::shared_ptr<const Primitive>>;

  struct OpenNode {
    int index;
    glm::dmat4 transform;
    size_t nextChild = 0;
  };

  void enter(int index, const glm::dmat4& parent) {
    const GltfDescription::Node& node = itemAt(file_.description().nodes, index, "nodes");
    if (isOpen_[index]) {
      throw damagedModel(fmt::format("its nodes form a cycle: nodes[{}] contains itself", index));
    }
    checkCount(++visits_, "nodes");
    file_.budget().chargeTemporary(sizeof(OpenNode));
    const glm::dmat4 transform = parent * localTransformOf(node, index);
    isOpen_[index] = true;
    open_.push_back({index, transform});
    if (node.mesh < 0) return;
    if (node.hasSkin) file_.ignore("Skins are not applied: meshes are shown in their bind pose");
    const std::array<double, 16> columns = checkedColumnsOf(transform, index);
    for (const auto& primitive : mesh(node.mesh)) {
      checkCount(std::ssize(parts) + 1, "primitives");
      file_.budget().chargeKept(sizeof(ModelPart));
      parts.push_back({primitive, columns});
    }
  }

  const Primitives& mesh(int index) {
    const auto [entry, isNew] = meshes_.try_emplace(index);
    if (!isNew) return entry->second;
    for (const auto& source : itemAt(file_.description().meshes, index, "meshes").primitives) {
      if (auto primitive = readGltfPrimitive(file_, textures_, source)) {
        entry->second.push_back(std::move(primitive));
      }
    }
    return entry->second;
  }

  void checkCount(int64_t count, std::string_view things) const {
    if (count <= file_.limits().maxNodes) return;
    throw limitError(Limit::Nodes,
                     fmt::format("its scene has more than {} {}, counting each use (<limit>)",
                                 file_.limits().maxNodes, things));
  }

  GltfFile& file_;
  GltfTextures textures_;
  std::map<int, Primitives> meshes_;
  std::vector<OpenNode> open_;
  std::vector<bool> isOpen_;
  int64_t visits_ = 0;
};

}  // namespace

Model readGltfScene(GltfFile& file) {
  GltfSceneWalker walker(file);
  for (const int root : rootNodesOf(file.description())) walker.walk(root);
  if (walker.parts.empty()) file.ignore("The scene has no triangles to show");
  for (const std::string& sentence : file.ignored()) {
    file.budget().chargeKept(static_cast<double>(sizeof(std::string) + sentence.size()));
  }
  return {std::move(walker.parts),
          {file.ignored().begin(), file.ignored().end()},
          file.budget().keptBytes()};
}

}  // namespace offstage::renderer
