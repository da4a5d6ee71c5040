#include "renderer/mesh/gltf/gltf_description.hpp"

#include <algorithm>

#include "renderer/mesh/gltf/gltf_checks.hpp"
#include "renderer/mesh/gltf/gltf_features.hpp"
#include "renderer/mesh/gltf/gltf_json.hpp"

namespace offstage::renderer {
namespace {

using protocol::Json;

const Json& requiredMember(const Json& object, std::string_view key, std::string_view owner) {
  if (const Json* member = object.find(key)) return *member;
  throw damagedModel(fmt::format("'{}' property is missing in {}.", key, owner));
}

int requiredInteger(const Json& object, std::string_view key, std::string_view owner,
                    std::string_view expected = "an integer type") {
  const Json& member = requiredMember(object, key, owner);
  if (member.kind() == Json::Kind::Number) return gltfInteger(member);
  throw damagedModel(fmt::format("'{}' property is not {}.", key, expected));
}

int requiredUnsigned(const Json& object, std::string_view key, std::string_view owner) {
  return requiredInteger(object, key, owner, "a positive integer");
}

const Json* extensionOrNull(const Json& object, std::string_view name) {
  const Json& extension = gltfExtension(object, name);
  return extension.kind() == Json::Kind::Object ? &extension : nullptr;
}

size_t byteOffsetIn(const Json& object) { return gltfInteger(object, "byteOffset", 0); }

// Absent unless the member is a list of nothing but numbers.
std::optional<std::vector<double>> numberList(const Json& object, std::string_view key) {
  const Json& list = gltfMember(object, key);
  std::vector<double> numbers = gltfNumbers<double>(object, key);
  if (list.kind() != Json::Kind::Array || numbers.size() < list.items().size()) return std::nullopt;
  return numbers;
}

template <typename Entry>
std::vector<Entry> describeEach(const Json& root, std::string_view key,
                                Entry (*describe)(const Json&)) {
  std::vector<Entry> entries;
  entries.reserve(gltfList(root, key).size());
  for (const Json& entry : gltfList(root, key)) {
    if (entry.kind() != Json::Kind::Object) {
      throw damagedModel(fmt::format("`{}' does not contain an JSON object.", key));
    }
    entries.push_back(describe(entry));
  }
  return entries;
}

GltfDescription::BufferView describeBufferView(const Json& json) {
  constexpr size_t kLargestStride = 252;
  GltfDescription::BufferView view{requiredInteger(json, "buffer", "BufferView"),
                                   byteOffsetIn(json)};
  view.byteLength = requiredUnsigned(json, "byteLength", "BufferView");
  view.byteStride = gltfInteger(json, "byteStride", 0);
  view.meshopt = extensionOrNull(json, kMeshoptExtension);
  if (view.byteStride <= kLargestStride && view.byteStride % 4 == 0) return view;
  throw damagedModel(fmt::format(
      "Invalid `byteStride' value. `byteStride' must be the multiple of 4 : {}", view.byteStride));
}

GltfDescription::Sparse describeSparse(const Json& json) {
  constexpr std::string_view kOwner = "SparseAccessor";
  const size_t count = requiredInteger(json, "count", kOwner);
  for (const std::string_view key : {"indices", "values"}) {
    if (json.find(key) != nullptr) continue;
    throw damagedModel(fmt::format("the sparse object of this accessor doesn't have {}", key));
  }
  const Json& indices = gltfMember(json, "indices");
  const Json& values = gltfMember(json, "values");
  return {count,
          {requiredInteger(indices, "bufferView", kOwner), byteOffsetIn(indices)},
          GltfComponent{requiredInteger(indices, "componentType", kOwner)},
          {requiredInteger(values, "bufferView", kOwner), byteOffsetIn(values)}};
}

int componentCountOf(const Json& type) {
  constexpr std::pair<std::string_view, int> kTypes[] = {
      {"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT2", 4}, {"MAT3", 9}, {"MAT4", 16}};
  if (type.kind() != Json::Kind::String) {
    throw damagedModel("'type' property is not a string type.");
  }
  for (const auto& [name, count] : kTypes) {
    if (name == type.string()) return count;
  }
  throw damagedModel(
      fmt::format(R"(Unsupported `type` for accessor object. Got "{}")", gltfKeyword(type)));
}

GltfDescription::Accessor describeAccessor(const Json& json) {
  // We read none past Float, but those up to double are allowed in an accessor that is not used.
  constexpr int kDouble = 5130;
  GltfDescription::Accessor accessor{{gltfInteger(json, "bufferView", -1), byteOffsetIn(json)}};
  const int componentType = requiredUnsigned(json, "componentType", "Accessor");
  accessor.componentType = GltfComponent{componentType};
  accessor.count = requiredUnsigned(json, "count", "Accessor");
  accessor.components = componentCountOf(requiredMember(json, "type", "`Accessor'"));
  accessor.normalized = gltfFlag(json, "normalized");
  if (accessor.componentType < GltfComponent::Int8 || componentType > kDouble) {
    throw damagedModel(fmt::format("Invalid `componentType` in accessor. Got {}", componentType));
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
  const Json& attributes = requiredMember(json, "attributes", "Primitive");
  if (attributes.kind() != Json::Kind::Object) {
    throw damagedModel("'attributes' property is not an object.");
  }
  for (const Json& attribute : attributes.items()) {
    if (attribute.kind() == Json::Kind::Null || isUnreadGltfKey(attribute.key())) continue;
    if (attribute.kind() != Json::Kind::Number) {
      throw damagedModel("'attributes' value is not an integer type.");
    }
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
      if (primitive.indices >= std::ssize(description.accessors)) {
        throw damagedModel("primitive indices accessor out of bounds");
      }
      const GltfDescription::Accessor& accessor = description.accessors[primitive.indices];
      const int view = accessor.location.bufferView;
      if (view < 0 && (primitive.draco != nullptr || accessor.sparse)) continue;
      if (view < 0 || view >= std::ssize(description.bufferViews)) {
        throw damagedModel(fmt::format("accessor[{}] invalid bufferView", primitive.indices));
      }
    }
  }
}

GltfDescription::Node describeNode(const Json& json) {
  GltfDescription::Node node{.matrix = gltfNumbers<double>(json, "matrix"),
                             .children = gltfNumbers<int>(json, "children"),
                             .mesh = gltfInteger(json, "mesh", -1),
                             .skin = std::max(gltfInteger(json, "skin", -1), -1)};
  node.light = gltfInteger(gltfExtension(json, "KHR_lights_punctual"), "light", -1);
  node.name = gltfText(gltfMember(json, "name"));
  node.weights = gltfList(json, "weights");
  if (numberList(json, "matrix")) return node;
  node.translation = gltfNumbers<double>(json, "translation");
  node.rotation = gltfNumbers<double>(json, "rotation");
  node.scale = gltfNumbers<double>(json, "scale");
  return node;
}

GltfDescription::Scene describeScene(const Json& json) { return {gltfNumbers<int>(json, "nodes")}; }

// In an extension, a list or object with no value anywhere in it counts as absent.
bool hasContent(const Json& value, int levelsLeft = 4) {
  if (value.kind() != Json::Kind::Array && value.kind() != Json::Kind::Object) {
    return value.kind() != Json::Kind::Null;
  }
  return levelsLeft > 0 && std::ranges::any_of(value.items(), [&](const Json& item) {
           return hasContent(item, levelsLeft - 1);
         });
}

std::vector<double> extensionNumbers(const Json& extension, std::string_view key,
                                     std::vector<double> absent) {
  if (!hasContent(gltfMember(extension, key))) return absent;
  std::vector<double> numbers;
  for (const Json& element : gltfList(extension, key)) {
    if (!hasContent(element)) continue;
    numbers.push_back(element.kind() == Json::Kind::Number ? element.number() : 0);
  }
  return numbers;
}

GltfDescription::TextureUse describeTextureUse(const Json& json) {
  const Json& transform = gltfExtension(json, "KHR_texture_transform");
  return {gltfInteger(json, "index", -1),
          gltfInteger(transform, "texCoord", gltfInteger(json, "texCoord", 0)),
          extensionNumbers(transform, "offset", {0, 0}),
          extensionNumbers(transform, "scale", {1, 1}), gltfNumber(transform, "rotation", 0)};
}

// Outside an extension, a texture that is named must have its index.
GltfDescription::TextureUse coreTexture(const Json& object, std::string_view key,
                                        std::string_view owner = "TextureInfo") {
  const Json* use = object.find(key);
  if (use == nullptr) return {};
  requiredInteger(*use, "index", owner);
  return describeTextureUse(*use);
}

std::vector<double> coreFactor(const Json& object, std::string_view key, std::string_view owner,
                               const std::vector<double>& absent) {
  std::vector<double> factor = numberList(object, key).value_or(absent);
  if (factor.size() == absent.size()) return factor;
  throw damagedModel(fmt::format("Array length of `{}` parameter in {} must be {}, but got {}", key,
                                 owner, absent.size(), factor.size()));
}

GltfDescription::Material describeMaterial(const Json& json) {
  GltfDescription::Material material;
  const Json& alphaMode = gltfMember(json, "alphaMode");
  material.alphaMode = alphaMode.kind() == Json::Kind::String ? gltfKeyword(alphaMode) : "OPAQUE";
  material.alphaCutoff = gltfNumber(json, "alphaCutoff", 0.5);
  material.doubleSided = gltfFlag(json, "doubleSided");
  material.unlit = gltfExtension(json, "KHR_materials_unlit").kind() == Json::Kind::Object;
  material.emissiveFactor = coreFactor(json, "emissiveFactor", "material", {0, 0, 0});
  material.emissiveStrength =
      gltfNumber(gltfExtension(json, "KHR_materials_emissive_strength"), "emissiveStrength", 1);

  const Json& metal = gltfMember(json, "pbrMetallicRoughness");
  material.baseColorFactor =
      coreFactor(metal, "baseColorFactor", "pbrMetallicRoughness", {1, 1, 1, 1});
  material.baseColorTexture = coreTexture(metal, "baseColorTexture");
  material.metallicFactor = gltfNumber(metal, "metallicFactor", 1);
  material.roughnessFactor = gltfNumber(metal, "roughnessFactor", 1);
  material.metallicRoughnessTexture = coreTexture(metal, "metallicRoughnessTexture");
  material.normalTexture = coreTexture(json, "normalTexture", "NormalTextureInfo");
  material.normalScale = gltfNumber(gltfMember(json, "normalTexture"), "scale", 1);
  material.occlusionTexture = coreTexture(json, "occlusionTexture", "NormalTextureInfo");
  material.occlusionStrength = gltfNumber(gltfMember(json, "occlusionTexture"), "strength", 1);
  material.emissiveTexture = coreTexture(json, "emissiveTexture");

  const Json& glossy = gltfExtension(json, "KHR_materials_pbrSpecularGlossiness");
  if (glossy.kind() != Json::Kind::Object) return material;
  material.baseColorFactor = extensionNumbers(glossy, "diffuseFactor", {1, 1, 1, 1});
  material.baseColorTexture = describeTextureUse(gltfMember(glossy, "diffuseTexture"));
  material.specularGlossiness = {
      extensionNumbers(glossy, "specularFactor", {1, 1, 1}),
      gltfNumber(glossy, "glossinessFactor", 1),
      describeTextureUse(gltfMember(glossy, "specularGlossinessTexture"))};
  return material;
}

GltfDescription::Texture describeTexture(const Json& json) {
  const Json& webp = gltfExtension(json, "EXT_texture_webp");
  const int webpSource =
      hasContent(gltfMember(webp, "source")) ? gltfInteger(webp, "source", 0) : -1;
  return {gltfInteger(json, "source", webpSource), gltfInteger(json, "sampler", -1)};
}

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
