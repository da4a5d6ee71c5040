#include "renderer/record/projection.hpp"

#include <glm/gtc/type_ptr.hpp>

#include "renderer/queue/meshes/lighting.hpp"
#include "renderer/record/polygon.hpp"

namespace offstage::renderer {

glm::dmat4 toMatrix3d(const Affine& t, double depthScale) {
  return {{t.a, t.b, 0, 0}, {t.c, t.d, 0, 0}, {0, 0, depthScale, 0}, {t.e, t.f, 0, 1}};
}

Matrix4 matrix4(const glm::dmat4& matrix) {
  Matrix4 floats;
  std::copy_n(glm::value_ptr(matrix), floats.size(), floats.begin());
  return floats;
}

void placeInLighting(Object3d& object, const glm::dmat4& toWorld, const Viewpoint& viewpoint) {
  const glm::dmat4 toLighting = viewpoint.lighting->fromWorld * toWorld;
  const glm::dmat3 linear(toLighting);
  // The cofactors, unlike the inverse, exist for a flattened model too.
  const glm::dmat3 cofactors(glm::cross(linear[1], linear[2]), glm::cross(linear[2], linear[0]),
                             glm::cross(linear[0], linear[1]));
  const double size =
      glm::length(cofactors[0]) + glm::length(cofactors[1]) + glm::length(cofactors[2]);
  object.lighting = viewpoint.lighting;
  object.toWorld = matrix4(toLighting);
  // Before it is turned, so that rounding cannot turn a flattened model over.
  object.mirrored = glm::determinant(glm::dmat3(toWorld)) < 0;
  const glm::dmat3 normals = cofactors / (object.mirrored ? -size : size);
  std::copy_n(glm::value_ptr(normals), 9, object.normalsToWorld.begin());
}

PixelRect projectedBounds(const glm::dmat4& toDevice, glm::dvec3 low, glm::dvec3 high,
                          const Rect& clip) {
  unsigned outsideOfAll = ~0U;
  bool reachesEye = false;
  std::array<Vec2, 8> corners;
  for (size_t i = 0; i < corners.size(); ++i) {
    const glm::dvec4 p =
        toDevice * glm::dvec4(glm::mix(low, high, glm::bvec3(i & 1, i & 2, i & 4)), 1);
    if (!std::isfinite(p.x + p.y + p.z + p.w)) return {};
    unsigned outside = 0;
    for (const bool past : {p.x<clip.left * p.w, p.x> clip.right * p.w,
                            p.y<clip.top * p.w, p.y> clip.bottom * p.w, p.z<-p.w, p.z> p.w}) {
      outside = outside << 1 | (past ? 1 : 0);
    }
    outsideOfAll &= outside;
    reachesEye = reachesEye || p.w <= 0;
    corners[i] = {p.x / p.w, p.y / p.w};
  }
  if (outsideOfAll != 0) return {};
  return roundOut(reachesEye ? clip : boundsOf(corners).intersected(clip));
}

}  // namespace offstage::renderer
