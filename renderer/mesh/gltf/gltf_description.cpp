#include "renderer/mesh/gltf/gltf_description.hpp"

#include <algorithm>

#include "renderer/mesh/gltf/gltf_checks.hpp"
#include "renderer/mesh/gltf/gltf_features.hpp"
#include "renderer/mesh/gltf/gltf_json.hpp"
#include "renderer/mesh/gltf/gltf_material_description.hpp"
#include "renderer/mesh/gltf/gltf_number_check.hpp"

namespace offstage::renderer {
namespace {

using protocol::Json;

const Json* extensionOrNull(const Json& object, std::string_view name) {
  const Json& extension = gltfExtension(object, name);
  return extension.kind() == Json::Kind::Object ? &extension : nullptr;
}

size_t byteOffsetIn(const Json& object) { return gltfInteger(object, "byteOffset", 0); }

template <typename Entry>
std::vector<Entry> describeEach(const Json& root, std::string_view key,
                                Entry (*describe)(const Json&)) {
  std::vector<Entry> entries;
  entries.reserve(gltfList(root, key).size());
  for (const Json& entry : gltfList(root, key)) {
    if (entry.kind() != Json::Kind::Object) throw wrongGltfValue(entry, "an object");
    entries.push_back(describe(entry));
  }
  return entries;
}

GltfDescription::BufferView describeBufferView(const Json& json) {
  constexpr size_t kLargestStride = 252;
  GltfDescription::BufferView view{gltfIndex(json, "buffer"), byteOffsetIn(json)};
  view.byteLength = gltfIndex(json, "byteLength");
  view.byteStride = gltfInteger(json, "byteStride", 0);
  view.meshopt = extensionOrNull(json, kMeshoptExtension);
  if (view.byteStride <= kLargestStride && view.byteStride % 4 == 0) return view;
  throw wrongGltfValue(gltfMember(json, "byteStride"),
                       fmt::format("a multiple of 4 up to {}", kLargestStride));
}

GltfDescription::Sparse describeSparse(const Json& json) {
  const size_t count = gltfIndex(json, "count");
  const Json& indices = requiredMember(json, "indices");
  const Json& values = requiredMember(json, "values");
  return {count,
          {gltfIndex(indices, "bufferView"), byteOffsetIn(indices)},
          GltfComponent{gltfIndex(indices, "componentType")},
          {gltfIndex(values, "bufferView"), byteOffsetIn(values)}};
}

int componentCountOf(const Json& type) {
  constexpr std::pair<std::string_view, int> kTypes[] = {
      {"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT2", 4}, {"MAT3", 9}, {"MAT4", 16}};
  for (const auto& [name, count] : kTypes) {
    if (name == gltfText(type)) return count;
  }
  throw wrongGltfValue(type, "SCALAR, VEC2, VEC3, VEC4, MAT2, MAT3 or MAT4");
}

GltfDescription::Accessor describeAccessor(const Json& json) {
  // We read no component type past Float, but an accessor that is not used may have any up to
  // double.
  constexpr int kDouble = 5130;
  GltfDescription::Accessor accessor{{gltfInteger(json, "bufferView", -1), byteOffsetIn(json)}};
  const int componentType = gltfIndex(json, "componentType");
  accessor.componentType = GltfComponent{componentType};
  accessor.count = gltfIndex(json, "count");
  accessor.components = componentCountOf(requiredMember(json, "type"));
  accessor.normalized = gltfFlag(json, "normalized");
  if (accessor.componentType < GltfComponent::Int8 || componentType > kDouble) {
    throw wrongGltfValue(gltfMember(json, "componentType"), "one of glTF's, from 5120 to 5126");
  }
  if (const Json* sparse = json.find("sparse")) accessor.sparse = describeSparse(*sparse);
  return accessor;
}

GltfDescription::Primitive describePrimitive(const Json& json) {
  GltfDescription::Primitive primitive{.indices = gltfInteger(json, "indices", -1),
                                       .material = gltfInteger(json, "material", -1)};
  primitive.mode = GltfMode{gltfInteger(json, "mode", static_cast<int>(GltfMode::Triangles))};
  primitive.targets = gltfList(json, "targets");
  primitive.draco = extensionOrNull(json, kDracoExtension);
  const Json& attributes = requiredMember(json, "attributes");
  if (attributes.kind() != Json::Kind::Object) throw wrongGltfValue(attributes, "an object");
  for (const Json& attribute : attributes.items()) {
    if (attribute.kind() == Json::Kind::Null || isUnreadGltfKey(attribute.key())) continue;
    primitive.attributes.emplace(attribute.key(), gltfInteger(attribute));
  }
  return primitive;
}

GltfDescription::Mesh describeMesh(const Json& json) {
  GltfDescription::Mesh mesh{.weights = gltfList(json, "weights")};
  for (const Json& primitive : gltfList(json, "primitives")) {
    mesh.primitives.push_back(describePrimitive(primitive));
  }
  return mesh;
}

void checkIndexAccessors(const GltfDescription& description) {
  for (const GltfDescription::Mesh& mesh : description.meshes) {
    for (const GltfDescription::Primitive& primitive : mesh.primitives) {
      if (primitive.indices < 0) continue;
      const auto& accessor = itemAt(description.accessors, primitive.indices, "accessors");
      const int view = accessor.location.bufferView;
      if (view >= 0) {
        itemAt(description.bufferViews, view, "bufferViews");
      } else if (primitive.draco == nullptr && !accessor.sparse) {
        throw damagedModel(
            fmt::format("accessors[{}] (indices) has no bufferView", primitive.indices));
      }
    }
  }
}

GltfDescription::Node describeNode(const Json& json) {
  GltfDescription::Node node{.matrix = gltfNumbers<double>(json, "matrix"),
                             .children = gltfNumbers<int>(json, "children"),
                             .mesh = gltfInteger(json, "mesh", -1),
                             .skin = std::max(gltfInteger(json, "skin", -1), -1)};
  node.light = gltfInteger(gltfExtension(json, kLightsExtension), "light", -1);
  node.name = gltfText(gltfMember(json, "name"));
  node.weights = gltfList(json, "weights");
  if (numberList(json, "matrix")) return node;
  node.translation = gltfNumbers<double>(json, "translation");
  node.rotation = gltfNumbers<double>(json, "rotation");
  node.scale = gltfNumbers<double>(json, "scale");
  return node;
}

GltfDescription::Scene describeScene(const Json& json) { return {gltfNumbers<int>(json, "nodes")}; }

GltfDescription::Sampler describeSampler(const Json& json) {
  return {gltfInteger(json, "wrapS", -1), gltfInteger(json, "wrapT", -1),
          gltfInteger(json, "magFilter", -1)};
}

}  // namespace

GltfDescription::Skin describeGltfSkin(const Json& json) {
  GltfDescription::Skin skin;
  for (const Json& joint : gltfList(json, "joints")) skin.joints.push_back(gltfInteger(joint));
  if (const Json* matrices = json.find("inverseBindMatrices")) {
    skin.inverseBindMatrices = gltfInteger(*matrices);
  }
  return skin;
}

GltfDescription describeGltf(const Json& root, ModelBudget& budget) {
  budget.chargeTemporary(static_cast<double>(checkGltfNumbers(root)));
  GltfDescription description;
  description.bufferViews = describeEach(root, "bufferViews", describeBufferView);
  description.accessors = describeEach(root, "accessors", describeAccessor);
  description.meshes = describeEach(root, "meshes", describeMesh);
  checkIndexAccessors(description);
  description.nodes = describeEach(root, "nodes", describeNode);
  description.scenes = describeEach(root, "scenes", describeScene);
  description.scene = gltfInteger(root, "scene", -1);
  description.materials = describeEach(root, "materials", describeMaterial);
  description.textures = describeEach(root, "textures", describeTexture);
  description.samplers = describeEach(root, "samplers", describeSampler);
  return description;
}

}  // namespace offstage::renderer
