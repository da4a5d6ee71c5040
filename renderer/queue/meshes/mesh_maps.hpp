#pragma once

#include "renderer/queue/meshes/lighting.hpp"
#include "renderer/queue/object3d.hpp"

namespace offstage::renderer {

// A texture of a material, as a shader samples it.
struct MeshMap {
  enum class Encoding : uint8_t { Srgb, PremultipliedSrgb, Linear };

  // The same for two maps that one upload serves.
  std::pair<const StraightImage*, Encoding> upload() const {
    return {texture->image.get(), encoding};
  }

  const MeshTexture* texture = nullptr;  // Null if it is not sampled.
  Encoding encoding = Encoding::Srgb;
};

enum MapRole : uint8_t { BaseMap, EmissionMap, FinishMap, NormalMap, OcclusionMap };
constexpr size_t kMapRoles = 5;
using MeshMaps = std::array<MeshMap, kMapRoles>;

inline auto samplingOf(const MeshTexture& texture) {
  return std::tuple(texture.wrapU, texture.wrapV, texture.nearest);
}

// Its lighting's, unless it is in colour and is not lit.
SurfaceShading shadingOf(const Object3d& object);

// Whether occlusion is the red of the metallic-roughness map, so that one sample gives all three.
bool hasOcclusionInFinish(const MeshMaterial& material);

// Only those that its shading needs.
MeshMaps mapsOf(const Object3d& object);

}  // namespace offstage::renderer
