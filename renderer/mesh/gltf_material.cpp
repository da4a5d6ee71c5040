#include "renderer/mesh/gltf_material.hpp"

#include <algorithm>
#include <cmath>

#include "renderer/mesh/gltf_checks.hpp"

namespace offstage::renderer {
namespace {

using tinygltf::Value;

// A texture as a material names it.
struct TextureUse {
  int index = -1;
  int coordinateSet = 0;
  Value transform;
};

// These two give a null value for what is absent.
Value extensionOf(const tinygltf::ExtensionMap& extensions, const std::string& name) {
  const auto found = extensions.find(name);
  return found == extensions.end() ? Value() : found->second;
}

Value memberOf(const Value& object, const std::string& key) {
  return object.Has(key) ? object.Get(key) : Value();
}

double numberIn(const Value& object, const std::string& key, double absent) {
  const Value number = memberOf(object, key);
  return number.IsNumber() ? number.GetNumberAsDouble() : absent;
}

std::vector<double> numbersIn(const Value& object, const std::string& key,
                              std::vector<double> numbers) {
  if (!object.Has(key)) return numbers;
  const Value& list = object.Get(key);
  if (list.ArrayLen() != numbers.size()) {
    throw damagedModel(fmt::format("a material's {} has {} numbers, not {}", key, list.ArrayLen(),
                                   numbers.size()));
  }
  for (int i = 0; i < std::ssize(numbers); ++i) numbers[i] = list.Get(i).GetNumberAsDouble();
  return numbers;
}

TextureUse textureUseOf(const tinygltf::TextureInfo& info) {
  return {info.index, info.texCoord, extensionOf(info.extensions, "KHR_texture_transform")};
}

TextureUse textureUseOf(const Value& info) {
  return {static_cast<int>(numberIn(info, "index", -1)),
          static_cast<int>(numberIn(info, "texCoord", 0)),
          memberOf(memberOf(info, "extensions"), "KHR_texture_transform")};
}

// Scales, turns counter-clockwise as the image is seen, then moves.
Affine uvTransformOf(const Value& transform) {
  const std::vector<double> offset = numbersIn(transform, "offset", {0, 0});
  const std::vector<double> scale = numbersIn(transform, "scale", {1, 1});
  const double angle = numberIn(transform, "rotation", 0);
  const double cos = std::cos(angle);
  const double sin = std::sin(angle);
  return {cos * scale[0], -sin * scale[0], sin * scale[1], cos * scale[1], offset[0], offset[1]};
}

MeshMaterial::Alpha alphaModeOf(const std::string& name) {
  if (name == "OPAQUE") return MeshMaterial::Alpha::Opaque;
  if (name == "MASK") return MeshMaterial::Alpha::Cutoff;
  if (name == "BLEND") return MeshMaterial::Alpha::Blended;
  throw damagedModel(
      fmt::format("a material's alphaMode is {}, not OPAQUE, MASK or BLEND", quote(name)));
}

float factorOf(double value, double most) {
  return static_cast<float>(std::clamp(value, 0.0, most));
}

class GltfMaterialReader {
 public:
  GltfMaterialReader(GltfFile& file, GltfTextures& textures, const tinygltf::Primitive& primitive)
      : file_(file),
        textures_(textures),
        primitive_(primitive),
        source_(itemAt(file.description().materials, primitive.material, "materials")) {}

  GltfMaterial read() {
    GltfMaterial result;
    result.material.alpha = alphaModeOf(source_.alphaMode);
    result.material.alphaCutoff = factorOf(source_.alphaCutoff, kLargestNumber);
    result.material.doubleSided = source_.doubleSided;
    result.material.unlit = source_.extensions.contains("KHR_materials_unlit");
    readBase(result);
    // An unlit material has only a base colour; the rest is for viewers that must light it.
    if (result.material.unlit) return result;
    readEmission(result);
    noteUnshownTextures();
    return result;
  }

 private:
  Value glossy() const {
    return extensionOf(source_.extensions, "KHR_materials_pbrSpecularGlossiness");
  }

  void readBase(GltfMaterial& result) {
    const Value diffuse = glossy();
    const tinygltf::PbrMetallicRoughness& metallic = source_.pbrMetallicRoughness;
    const std::vector<double> factor = diffuse.IsObject()
                                           ? numbersIn(diffuse, "diffuseFactor", {1, 1, 1, 1})
                                           : metallic.baseColorFactor;
    const TextureUse use = diffuse.IsObject() ? textureUseOf(memberOf(diffuse, "diffuseTexture"))
                                              : textureUseOf(metallic.baseColorTexture);
    MeshMaterial& material = result.material;
    for (size_t i = 0; i < 4; ++i) material.baseColor[i] = factorOf(factor[i], 1);
    material.baseTexture =
        readTexture(use, material.alpha != MeshMaterial::Alpha::Opaque, result.baseUv);
  }

  void readEmission(GltfMaterial& result) {
    const double strength = numberIn(
        extensionOf(source_.extensions, "KHR_materials_emissive_strength"), "emissiveStrength", 1);
    MeshMaterial& material = result.material;
    for (size_t i = 0; i < 3; ++i) {
      material.emissive[i] = factorOf(source_.emissiveFactor[i] * strength, kLargestNumber);
    }
    if (material.emissive == std::array<float, 3>{}) return;
    material.emissiveTexture =
        readTexture(textureUseOf(source_.emissiveTexture), false, result.emissiveUv);
  }

  MeshTexture readTexture(const TextureUse& use, bool showsAlpha, UvSource& uv) {
    if (use.index < 0) return {};
    const double set = numberIn(use.transform, "texCoord", use.coordinateSet);
    const auto coordinates = primitive_.attributes.find(fmt::format("TEXCOORD_{:.0f}", set));
    if (coordinates == primitive_.attributes.end()) {
      file_.ignore("Textures are not shown on meshes that lack their texture coordinates");
      return {};
    }
    uv = {coordinates->second, uvTransformOf(use.transform)};
    return textures_.read(use.index, showsAlpha);
  }

  void noteUnshownTextures() {
    if (source_.normalTexture.index >= 0) file_.ignore("Normal textures are not shown");
    if (source_.occlusionTexture.index >= 0) file_.ignore("Occlusion textures are not shown");
    if (source_.pbrMetallicRoughness.metallicRoughnessTexture.index >= 0) {
      file_.ignore("Metallic-roughness textures are not shown");
    }
    if (glossy().Has("specularGlossinessTexture")) {
      file_.ignore("Specular-glossiness textures are not shown");
    }
  }

  GltfFile& file_;
  GltfTextures& textures_;
  const tinygltf::Primitive& primitive_;
  const tinygltf::Material& source_;
};

}  // namespace

GltfMaterial readGltfMaterial(GltfFile& file, GltfTextures& textures,
                              const tinygltf::Primitive& primitive) {
  if (primitive.material < 0) return {};
  return GltfMaterialReader(file, textures, primitive).read();
}

}  // namespace offstage::renderer
