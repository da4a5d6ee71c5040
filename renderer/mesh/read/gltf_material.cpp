#include "renderer/mesh/read/gltf_material.hpp"

#include <algorithm>
#include <cmath>

#include "renderer/mesh/gltf/gltf_checks.hpp"

namespace offstage::renderer {
namespace {

void checkLength(const std::vector<double>& numbers, std::string_view key, size_t length) {
  if (numbers.size() == length) return;
  throw damagedModel(
      fmt::format("a material's {} has {} numbers, not {}", key, numbers.size(), length));
}

// Scales, turns counter-clockwise as the image is seen, then moves.
Affine uvTransformOf(const GltfDescription::TextureUse& use) {
  checkLength(use.offset, "offset", 2);
  checkLength(use.scale, "scale", 2);
  const Vec2 scale{use.scale[0], use.scale[1]};
  const double cos = std::cos(use.rotation);
  const double sin = std::sin(use.rotation);
  return {cos * scale.x, -sin * scale.x, sin * scale.y,
          cos * scale.y, use.offset[0],  use.offset[1]};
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
  GltfMaterialReader(GltfFile& file, GltfTextures& textures,
                     const GltfDescription::Primitive& primitive)
      : file_(file),
        textures_(textures),
        primitive_(primitive),
        source_(itemAt(file.description().materials, primitive.material, "materials")) {}

  GltfMaterial read() {
    GltfMaterial result;
    result.material.alpha = alphaModeOf(source_.alphaMode);
    result.material.alphaCutoff = factorOf(source_.alphaCutoff, kLargestNumber);
    result.material.doubleSided = source_.doubleSided;
    result.material.unlit = source_.unlit;
    readBase(result);
    // An unlit material has only a base colour; the rest is for viewers that must light it.
    if (result.material.unlit) return result;
    readEmission(result);
    if (file_.detail() == ModelDetail::Full) {
      readFinish(result);
      readNormalAndOcclusionMaps(result);
    } else {
      noteUnshownMaps();
    }
    return result;
  }

 private:
  void readBase(GltfMaterial& result) {
    // Only an extension's factor can still have the wrong length.
    checkLength(source_.baseColorFactor, "diffuseFactor", 4);
    MeshMaterial& material = result.material;
    for (size_t i = 0; i < 4; ++i) material.baseColor[i] = factorOf(source_.baseColorFactor[i], 1);
    material.baseTexture = readTexture(
        source_.baseColorTexture, material.alpha != MeshMaterial::Alpha::Opaque, result.baseUv);
  }

  void readEmission(GltfMaterial& result) {
    MeshMaterial& material = result.material;
    for (size_t i = 0; i < 3; ++i) {
      material.emissive[i] =
          factorOf(source_.emissiveFactor.at(i) * source_.emissiveStrength, kLargestNumber);
    }
    if (material.emissive == std::array<float, 3>{}) return;
    material.emissiveTexture = readTexture(source_.emissiveTexture, false, result.emissiveUv);
    material.emissiveTexture.uvSet = result.emissiveUv == result.baseUv ? 0 : 1;
  }

  void readFinish(GltfMaterial& result) {
    MeshMaterial& material = result.material;
    if (const auto& glossy = source_.specularGlossiness) {
      const std::vector<double>& specular = glossy->specularFactor;
      checkLength(specular, "specularFactor", 3);
      material.specular = {factorOf(specular[0], 1), factorOf(specular[1], 1),
                           factorOf(specular[2], 1)};
      material.roughness = 1 - factorOf(glossy->glossinessFactor, 1);
      material.finishTexture = readMap(glossy->texture, true, result);
      return;
    }
    material.metallic = factorOf(source_.metallicFactor, 1);
    material.roughness = factorOf(source_.roughnessFactor, 1);
    material.finishTexture = readMap(source_.metallicRoughnessTexture, false, result);
  }

  void readNormalAndOcclusionMaps(GltfMaterial& result) {
    constexpr double kSteepest = 1e4;
    MeshMaterial& material = result.material;
    material.normalTexture = readMap(source_.normalTexture, false, result);
    material.normalScale = std::clamp(source_.normalScale, -kSteepest, kSteepest);
    material.occlusionTexture = readMap(source_.occlusionTexture, false, result);
    material.occlusionStrength = factorOf(source_.occlusionStrength, 1);
  }

  void noteUnshownMaps() {
    const auto note = [&](std::string_view kind, const GltfDescription::TextureUse& use) {
      if (use.index >= 0) file_.ignore(fmt::format("{} textures are not shown", kind));
    };
    note("Metallic-roughness", source_.metallicRoughnessTexture);
    note("Normal", source_.normalTexture);
    note("Occlusion", source_.occlusionTexture);
    if (const auto& glossy = source_.specularGlossiness)
      note("Specular-glossiness", glossy->texture);
  }

  // Maps mostly have the same coordinates, which a vertex then holds once.
  MeshTexture readMap(const GltfDescription::TextureUse& use, bool showsAlpha,
                      GltfMaterial& result) {
    UvSource uv;
    MeshTexture map = readTexture(use, showsAlpha, uv);
    if (!map.image) return map;
    if (result.baseUv.accessor < 0) result.baseUv = uv;
    if (uv == result.baseUv) return map;
    std::vector<UvSource>& more = result.moreUvs;
    const size_t index = std::ranges::find(more, uv) - more.begin();
    if (index == more.size()) more.push_back(uv);
    map.uvSet = 2 + index;
    return map;
  }

  MeshTexture readTexture(const GltfDescription::TextureUse& use, bool showsAlpha, UvSource& uv) {
    if (use.index < 0) return {};
    const int coordinates = primitive_.attribute(fmt::format("TEXCOORD_{}", use.texCoord));
    if (coordinates < 0) {
      file_.ignore("Textures are not shown on meshes that lack their texture coordinates");
      return {};
    }
    uv = {coordinates, uvTransformOf(use)};
    return textures_.read(use.index, showsAlpha);
  }

  GltfFile& file_;
  GltfTextures& textures_;
  const GltfDescription::Primitive& primitive_;
  const GltfDescription::Material& source_;
};

}  // namespace

GltfMaterial readGltfMaterial(GltfFile& file, GltfTextures& textures,
                              const GltfDescription::Primitive& primitive) {
  // glTF's default material is a rough white metal.
  if (primitive.material < 0) return {{.metallic = 1, .roughness = 1}};
  return GltfMaterialReader(file, textures, primitive).read();
}

}  // namespace offstage::renderer
