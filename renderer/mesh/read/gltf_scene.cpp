#include "renderer/mesh/read/gltf_scene.hpp"

#include <algorithm>
#include <cfloat>
#include <glm/gtc/type_ptr.hpp>
#include <glm/mat4x4.hpp>
#include <map>

#include "renderer/mesh/gltf/gltf_checks.hpp"
#include "renderer/mesh/primitive.hpp"
#include "renderer/mesh/read/gltf_clips.hpp"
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

// Without the zeros at their end, so that nodes which write only those share their mesh.
std::vector<double> morphWeightsOf(std::span<const protocol::Json> written) {
  std::vector<double> weights;
  weights.reserve(written.size());
  for (const protocol::Json& weight : written) {
    const double number = weight.kind() == protocol::Json::Kind::Number ? weight.number() : 0;
    weights.push_back(std::clamp(number, -kLargestNumber, kLargestNumber));
  }
  while (!weights.empty() && weights.back() == 0) weights.pop_back();
  return weights;
}

// Keeps its own stack, because a hierarchy can be as deep as the file is long.
class GltfSceneWalker {
 public:
  GltfSceneWalker(GltfFile& file, bool rigged)
      : file_(file),
        textures_(file),
        skins_(file),
        isOpen_(file.description().nodes.size()),
        rig_(rigged ? std::make_shared<Rig>() : nullptr) {}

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

  // Null unless it is rigged.
  std::shared_ptr<const Rig> finishRig() {
    if (!rig_) return nullptr;
    skins_.addTo(*rig_);
    readRigNodes(file_, *rig_);
    rig_->clips = readGltfClips(file_);
    return rig_;
  }

  std::vector<ModelPart> parts;
  std::vector<ModelLight> lights;

 private:
  using Primitives = std::vector<GltfPrimitive>;

  struct OpenNode {
    int index;
    int placement;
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
    const auto placement = static_cast<int>(visits_ - 1);
    if (rig_) rig_->placements.push_back({index, open_.empty() ? -1 : open_.back().placement});
    open_.push_back({index, placement, transform});
    if (node.light >= 0) addLight(node.light, transform, index);
    if (node.mesh < 0) return;
    const std::array<double, 16> columns = checkedColumnsOf(transform, index);
    for (const auto& [primitive, skinned, deformer] : meshOn(node)) {
      checkCount(std::ssize(parts) + 1, "primitives");
      file_.budget().chargeKept(sizeof(ModelPart));
      parts.push_back({primitive, skinned ? kUnmoved : columns, placement});
      if (rig_) rig_->deformers.push_back(deformer);
    }
  }

  void addLight(int index, const glm::dmat4& transform, int node) {
    std::optional<ModelLight> light = readGltfLight(file_, index);
    if (!light) return;
    light->transform = checkedColumnsOf(transform, node);
    light->placement = static_cast<int>(visits_ - 1);
    lights.push_back(*light);
  }

  const Primitives& meshOn(const GltfDescription::Node& node) {
    const GltfDescription::Mesh& mesh = itemAt(file_.description().meshes, node.mesh, "meshes");
    const auto written = node.weights.empty() ? mesh.weights : node.weights;
    file_.budget().chargeTemporary(static_cast<double>(written.size() * sizeof(double)));
    GltfMeshUse use{.weights = morphWeightsOf(written), .rigged = rig_ != nullptr};
    const auto [entry, isNew] = meshes_.try_emplace({node.mesh, node.skin, use.weights});
    if (!isNew) return entry->second;
    if (node.skin >= 0) use.skin = skins_.find(node.skin);
    for (const auto& source : mesh.primitives) {
      // Each skin or set of weights reads the mesh again, even the parts that have no triangles.
      if (node.skin >= 0 || !use.weights.empty()) file_.budget().chargeTemporary(sizeof(Primitive));
      GltfPrimitive read = readGltfPrimitive(file_, textures_, source, use);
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
  // By mesh, skin and morph weights.
  std::map<std::tuple<int, int, std::vector<double>>, Primitives> meshes_;
  std::vector<OpenNode> open_;
  std::vector<bool> isOpen_;
  std::shared_ptr<Rig> rig_;
  int64_t visits_ = 0;
};

}  // namespace

Model readGltfScene(GltfFile& file, bool rigged) {
  GltfSceneWalker walker(file, rigged);
  for (const int root : rootNodesOf(file.description())) walker.walk(root);
  std::shared_ptr<const Rig> rig = walker.finishRig();
  if (walker.parts.empty()) file.ignore("The scene has no triangles to show");
  for (const std::string& sentence : file.ignored()) {
    file.budget().chargeKept(static_cast<double>(sizeof(std::string) + sentence.size()));
  }
  return {std::move(walker.parts),
          std::move(walker.lights),
          {file.ignored().begin(), file.ignored().end()},
          file.budget().keptBytes(),
          std::move(rig)};
}

}  // namespace offstage::renderer
