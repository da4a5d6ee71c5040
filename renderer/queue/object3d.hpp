#pragma once

#include <memory>

#include "renderer/mesh/model.hpp"
#include "renderer/queue/state.hpp"

namespace offstage::renderer {

using Matrix4 = std::array<float, 16>;  // By columns.

struct Lighting;

// What a command draws in 3D: a primitive of a mesh, or else its state's image on a plane.
struct Object3d {
  enum class Kind : uint8_t {
    Mesh,
    Silhouette,  // A mesh in plain white.
    Plane,       // The image's rectangle, anywhere in space.
    Flat,        // The image where it was painted, at one depth.
  };

  Kind kind = Kind::Mesh;
  std::shared_ptr<const Primitive> primitive;
  Matrix4 toDevice{};  // To homogeneous frame pixels, with z as in GL's clip space.
  Matrix4 toWorld{};   // To the space of its lighting.
  std::array<float, 9> normalsToWorld{};
  bool mirrored = false;
  Float4 color{1, 1, 1, 1};  // Linear. Multiplies the material's.
  Float4 tint{1, 1, 1, 1};   // Premultiplied sRGB. Multiplies the lit result.
  Rect clip;
  double coveredPixels = 0;                  // By the faces that are drawn, each counted.
  size_t camera = 0;                         // Each starts with no depth.
  std::shared_ptr<const Lighting> lighting;  // A mesh always has one.
};

}  // namespace offstage::renderer
