#pragma once

#include <glm/mat4x4.hpp>
#include <memory>
#include <vector>

#include "renderer/environment/environment_map.hpp"
#include "renderer/queue/state.hpp"

namespace offstage::renderer {

// What decides the colour of a surface in 3D.
enum class SurfaceShading : uint8_t { Unlit, Diffuse, Physical, Normals, Depth };

// In linear light, as lights.glsl reads it: its colour and 1 over its range squared; its position
// and 1, or the way to it and 0; its axis, and 1 if it fades as glTF's lights do; and the cosines
// of its outer and inner angles.
using LightConstants = std::array<Float4, 4>;

// How one camera's meshes are shaded in one frame.
struct Lighting {
  bool showsColor() const { return shading < SurfaceShading::Normals; }

  SurfaceShading shading = SurfaceShading::Unlit;
  // To the space that the rest is in. Diffuse shading uses the world's. The others put the eye at
  // the origin, with the axes of the environment, or else of the camera.
  glm::dmat4 fromWorld{1};
  Float4 eye{};  // Its position and 1, or the way to it and 0.
  std::array<float, 3> ambient{};
  std::vector<LightConstants> lights;
  std::shared_ptr<const EnvironmentMap> environment;
  float intensity = 1;                // Of the environment.
  std::array<float, 2> depthRange{};  // The distances that the depth view shows as white and black.

  // These two are for a light that a model adds after others have been painted.
  std::vector<const void*> lightOwners;  // Each adds its lights once, however often it is painted.
  double shadedPixels = 0;
};

}  // namespace offstage::renderer
