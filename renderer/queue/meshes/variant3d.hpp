#pragma once

#include <optional>

#include "renderer/queue/meshes/mesh_maps.hpp"
#include "renderer/queue/plan.hpp"
#include "renderer/support/work_meter.hpp"

namespace offstage::renderer {

// Selects one shader for 3D.
struct Program3d {
  Object3d::Kind kind = Object3d::Kind::Mesh;
  bool clipped = false;
  bool clipsSamples = false;  // The clip takes samples away, and does not fade them.
  bool holes = false;         // Where it is transparent, it writes no depth.
  SurfaceShading shading = SurfaceShading::Unlit;
  size_t lights = 0;
  std::array<std::optional<uint8_t>, kMapRoles> uvSets;  // Of the maps that it samples.
  bool premultiplied = false;  // The base texture is, because its alpha counts.
  bool blended = false;
  bool tangents = false;  // The normal map follows those of the vertices.
  bool specular = false;  // The material is specular-glossiness.
  bool occlusionInFinish = false;

  auto operator<=>(const Program3d&) const = default;
};

// What llvmpipe compiles once.
struct Variant3d {
  Program3d program;
  uint32_t state = 0;  // Stands for the blending, the depth test and how textures are sampled.

  auto operator<=>(const Variant3d&) const = default;
};

// A device keeps this many from one frame to the next.
constexpr size_t kKeptVariants3d = 32;

Variant3d variant3dOf(const Frame& frame, const DrawCall& call);

// Charges for the variants that are too many to keep, and so are compiled for every frame.
void chargeVariants3d(const Frame& frame, const Plan& plan, WorkMeter& work);

}  // namespace offstage::renderer
