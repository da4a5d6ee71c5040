#include "renderer/mesh/gltf/gltf_material_description.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "renderer/mesh/gltf/gltf_json.hpp"

namespace offstage::renderer {
namespace {

using protocol::Json;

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
GltfDescription::TextureUse coreTexture(const Json& object, std::string_view key) {
  const Json* use = object.find(key);
  if (use == nullptr) return {};
  gltfIndex(*use, "index");
  return describeTextureUse(*use);
}

std::vector<double> coreFactor(const Json& object, std::string_view key,
                               const std::vector<double>& absent) {
  std::vector<double> factor = numberList(object, key).value_or(absent);
  if (factor.size() == absent.size()) return factor;
  throw wrongGltfValue(gltfMember(object, key), fmt::format("a list of {} numbers", absent.size()));
}

}  // namespace

GltfDescription::Material describeMaterial(const Json& json) {
  GltfDescription::Material material;
  const Json& alphaMode = gltfMember(json, "alphaMode");
  material.alphaMode = alphaMode.kind() == Json::Kind::String ? gltfKeyword(alphaMode) : "OPAQUE";
  material.alphaCutoff = gltfNumber(json, "alphaCutoff", 0.5);
  material.doubleSided = gltfFlag(json, "doubleSided");
  material.unlit = gltfExtension(json, "KHR_materials_unlit").kind() == Json::Kind::Object;
  material.emissiveFactor = coreFactor(json, "emissiveFactor", {0, 0, 0});
  material.emissiveStrength =
      gltfNumber(gltfExtension(json, "KHR_materials_emissive_strength"), "emissiveStrength", 1);

  const Json& metal = gltfMember(json, "pbrMetallicRoughness");
  material.baseColorFactor = coreFactor(metal, "baseColorFactor", {1, 1, 1, 1});
  material.baseColorTexture = coreTexture(metal, "baseColorTexture");
  material.metallicFactor = gltfNumber(metal, "metallicFactor", 1);
  material.roughnessFactor = gltfNumber(metal, "roughnessFactor", 1);
  material.metallicRoughnessTexture = coreTexture(metal, "metallicRoughnessTexture");
  material.normalTexture = coreTexture(json, "normalTexture");
  material.normalScale = gltfNumber(gltfMember(json, "normalTexture"), "scale", 1);
  material.occlusionTexture = coreTexture(json, "occlusionTexture");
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

}  // namespace offstage::renderer
