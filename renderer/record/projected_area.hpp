#pragma once

#include "renderer/record/projection.hpp"

namespace offstage::renderer {

// Sums of the areas of triangles on the screen, within the clip and the depth range.
struct ProjectedArea {
  double front = 0;  // Of those that are counter-clockwise as they are seen.
  double back = 0;

  double both() const { return front + back; }
};

ProjectedArea projectedArea(const Primitive& primitive, const glm::dmat4& toDevice,
                            const Rect& clip);
// Of the square from (0, 0) to (1, 1).
double projectedSquareArea(const glm::dmat4& toDevice, const Rect& clip);

// The pixels that the faces of a mesh cover, apart from those that are culled.
inline double coveredPixelsOf(const Object3d& mesh, const ProjectedArea& area) {
  if (mesh.primitive->material.doubleSided) return area.both();
  return mesh.mirrored ? area.back : area.front;
}

}  // namespace offstage::renderer
