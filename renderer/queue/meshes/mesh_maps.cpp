#include "renderer/queue/meshes/mesh_maps.hpp"

namespace offstage::renderer {

SurfaceShading shadingOf(const Object3d& object) {
  const bool isMesh = object.kind == Object3d::Kind::Mesh;
  if (!object.lighting || (!isMesh && object.kind != Object3d::Kind::Plane)) {
    return SurfaceShading::Unlit;
  }
  const bool unlit = !isMesh || object.primitive->material.unlit;
  return unlit && object.lighting->showsColor() ? SurfaceShading::Unlit : object.lighting->shading;
}

bool hasOcclusionInFinish(const MeshMaterial& material) {
  const MeshTexture& occlusion = material.occlusionTexture;
  const MeshTexture& finish = material.finishTexture;
  return occlusion.image && !material.specular && occlusion.image == finish.image &&
         occlusion.uvSet == finish.uvSet && samplingOf(occlusion) == samplingOf(finish);
}

MeshMaps mapsOf(const Object3d& object) {
  using enum MeshMap::Encoding;
  if (object.kind != Object3d::Kind::Mesh) return {};
  const MeshMaterial& material = object.primitive->material;
  const SurfaceShading shading = shadingOf(object);
  const bool inColor = object.lighting->showsColor();
  const bool physical = shading == SurfaceShading::Physical;
  const bool showsAlpha = material.alpha != MeshMaterial::Alpha::Opaque;
  const auto mapIf = [](bool needed, const MeshTexture& texture, MeshMap::Encoding encoding) {
    return needed && texture.image ? MeshMap{&texture, encoding} : MeshMap{};
  };
  return {mapIf(inColor || showsAlpha, material.baseTexture, showsAlpha ? PremultipliedSrgb : Srgb),
          mapIf(inColor, material.emissiveTexture, Srgb),
          mapIf(physical, material.finishTexture, material.specular ? Srgb : Linear),
          mapIf(physical || shading == SurfaceShading::Normals, material.normalTexture, Linear),
          mapIf(physical && !hasOcclusionInFinish(material), material.occlusionTexture, Linear)};
}

}  // namespace offstage::renderer
