#pragma once

#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>

#include "protocol/model/space.hpp"
#include "renderer/queue/object3d.hpp"

namespace offstage::renderer {

// The camera and the lights, worked out for a frame of one size.
struct Viewpoint {
  glm::dmat4 toDevice{1};  // From the world to homogeneous frame pixels.
  glm::dvec4 distance{0};  // Its dot product with a point is how far in front of the eye that is.
  double flatDepth = 0;    // Where 2D lies, from -1 to 1: at the camera's target.
  glm::dmat3 axes{1};      // Right, up and back.
  glm::dvec3 eye{0};
  bool perspective = true;
  // The distances that the depth view shows as white and as black, and its level at the target.
  double nearest = 0;
  double farthest = 1;
  double flatGrey = 0;
  double pixelRatio = 1;
  protocol::ViewMode view = protocol::ViewMode::Color;
  // Made for each frame, because each model that is painted adds its own lights.
  std::shared_ptr<Lighting> lighting;
};

// A 2D transform as a 3D one that scales z by `depthScale`.
glm::dmat4 toMatrix3d(const Affine& transform, double depthScale = 1);

Matrix4 matrix4(const glm::dmat4& matrix);

// Gives an object the lighting of a viewpoint, and says where its points and normals lie in that.
void placeInLighting(Object3d& object, const glm::dmat4& toWorld, const Viewpoint& viewpoint);

// The pixels within the clip that a box can cover. Empty if it is outside the frustum.
PixelRect projectedBounds(const glm::dmat4& toDevice, glm::dvec3 low, glm::dvec3 high,
                          const Rect& clip);

}  // namespace offstage::renderer
