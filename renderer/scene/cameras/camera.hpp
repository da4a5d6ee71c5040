#pragma once

#include <glm/mat3x3.hpp>

#include "protocol/model/space.hpp"
#include "renderer/record/projection.hpp"

namespace offstage::renderer {

inline glm::dvec3 vectorOf(const protocol::Vec3& v) { return {v[0], v[1], v[2]}; }

// Works out what the document does not say about the camera, from the points that it has to show.
class Framing {
 public:
  // `roll` turns the camera clockwise about its line of sight, in degrees.
  Framing(const protocol::Camera& camera, PixelSize size, double roll = 0);

  // The camera frames the points of meshes or, if there are none, those of planes.
  void addMeshPoint(const glm::dvec3& world) { meshes_.add(world * axes_, slope_); }
  void addPlanePoint(const glm::dvec3& world) { planes_.add(world * axes_, slope_); }

  // If false, the corners of a mesh's bounds will do in place of its vertices.
  bool needsVertices() const { return !camera_.position; }

  PixelSize size() const { return size_; }

  Viewpoint finish() const;

 private:
  // Along the camera's axes, where z points at the eye. For x and y these are the bounds of a
  // frustum with the given slopes that just holds the points, taken where z is 0.
  struct FrustumBounds {
    glm::dvec3 low{std::numeric_limits<double>::infinity()};
    glm::dvec3 high = -low;

    bool empty() const { return low.z > high.z; }
    void add(const glm::dvec3& point, const glm::dvec2& slope);
  };

  struct Pose {
    glm::dvec3 eye;  // Along the camera's axes.
    double targetDistance;
    double height;  // Of an orthographic view.
  };

  Pose pose() const;
  glm::dmat4 projection(const Pose& pose) const;

  protocol::Camera camera_;
  PixelSize size_;
  double aspect_;
  glm::dmat3 axes_;   // Right, up and back.
  glm::dvec2 slope_;  // Of the frustum's sides, less the margin. Zero if orthographic.
  FrustumBounds meshes_;
  FrustumBounds planes_;
};

}  // namespace offstage::renderer
