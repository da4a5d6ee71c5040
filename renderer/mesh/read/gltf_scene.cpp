#include "renderer/mesh/read/gltf_scene.hpp"

#include <algorithm>
#include <cfloat>
#include <glm/gtc/type_ptr.hpp>
#include <glm/mat4x4.hpp>
#include <map>

#include "renderer/mesh/gltf/gltf_checks.hpp"
#include "renderer/mesh/primitive.hpp"
#include "renderer/mesh/read/gltf_lights.hpp"
#include "renderer/mesh/read/gltf_nodes.hpp"
#include "renderer/mesh/read/gltf_primitive.hpp"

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
      : file_(file), textures_(file), skins_(file), isOpen_(file.description().nodes.size()) {}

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
  std::vector<ModelLight> lights;

 private:
  using Primitives = std::vector<GltfPrimitive>;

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
    if (node.light >= 0) addLight(node.light, transform, index);
    if (node.mesh < 0) return;
    const std::array<double, 16> columns = checkedColumnsOf(transform, index);
    for (const auto& [primitive, posed] : mesh(node.mesh, node.skin)) {
      checkCount(std::ssize(parts) + 1, "primitives");
      file_.budget().chargeKept(sizeof(ModelPart));
      parts.push_back({primitive, posed ? kUnmoved : columns});
    }
  }

  void addLight(int index, const glm::dmat4& transform, int node) {
    std::optional<ModelLight> light = readGltfLight(file_, index);
    if (!light) return;
    light->transform = checkedColumnsOf(transform, node);
    light->placement = static_cast<int>(visits_ - 1);
    lights.push_back(*light);
  }

  const Primitives& mesh(int index, int skin) {
    const auto [entry, isNew] = meshes_.try_emplace({index, skin});
    if (!isNew) return entry->second;
    const JointTransforms* joints = skin < 0 ? nullptr : skins_.find(skin);
    for (const auto& source : itemAt(file_.description().meshes, index, "meshes").primitives) {
      // Each skin reads the mesh again, even the parts that come to nothing.
      if (skin >= 0) file_.budget().chargeTemporary(sizeof(Primitive));
      GltfPrimitive read = readGltfPrimitive(file_, textures_, source, joints);
      if (read.primitive) entry->second.push_back(std::move(read));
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
  GltfSkins skins_;
  std::map<std::pair<int, int>, Primitives> meshes_;  // By mesh and skin.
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
          std::move(walker.lights),
          {file.ignored().begin(), file.ignored().end()},
          file.budget().keptBytes()};
}

}  // namespace offstage::renderer
