#pragma once

#include <memory>

#include "renderer/mesh/model.hpp"
#include "renderer/queue/state.hpp"

namespace offstage::renderer {

using Matrix4 = std::array<float, 16>;  // By columns.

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
  Matrix4 toWorld{};
  std::array<float, 9> normalsToWorld{};
  bool mirrored = false;
  Float4 color{1, 1, 1, 1};  // Linear. Multiplies the material's.
  Float4 tint{1, 1, 1, 1};   // Premultiplied sRGB. Multiplies the lit result.
  Rect clip;
};

// In linear light, as object3d.frag reads it.
struct Lighting {
  bool lit = false;
  std::array<float, 3> ambient{};
  // For each light: its colour and 1 over its range squared; its position and 1, or the way to it
  // and 0; its axis; and the cosines of its outer and inner angles.
  std::vector<std::array<Float4, 4>> lights;
};

}  // namespace offstage::renderer
