#include "renderer/fills/model_fill.hpp"

#include <glm/gtc/type_ptr.hpp>

#include "renderer/queue/lighting.hpp"
#include "renderer/record/projected_area.hpp"

namespace offstage::renderer {
namespace {

// In WorkMeter units, from timings on llvmpipe.
constexpr double kFragmentWork = 6;
constexpr double kFragmentWorkPerLight = 1.5;

glm::dvec3 pointOf(const std::array<float, 3>& point) { return glm::make_vec3(point.data()); }

Object3d objectOf(const ModelPart& part, const glm::dmat4& toWorld, const Viewpoint& viewpoint) {
  const glm::dmat3 linear(toWorld);
  // The cofactors, unlike the inverse, exist for a flattened model too.
  const glm::dmat3 cofactors(glm::cross(linear[1], linear[2]), glm::cross(linear[2], linear[0]),
                             glm::cross(linear[0], linear[1]));
  const double size =
      glm::length(cofactors[0]) + glm::length(cofactors[1]) + glm::length(cofactors[2]);
  Object3d object{.primitive = part.primitive,
                  .toDevice = matrix4(viewpoint.toDevice * toWorld),
                  .toWorld = matrix4(toWorld),
                  .mirrored = glm::determinant(linear) < 0,
                  .lighting = viewpoint.lighting};
  const glm::dmat3 normals = cofactors / (object.mirrored ? -size : size);
  std::copy_n(glm::value_ptr(normals), 9, object.normalsToWorld.begin());
  return object;
}

}  // namespace

bool fillModel(PaintContext& context, const Model& model, const Color& fill,
               const ModelPlacement& placed, const View& view) {
  const Viewpoint& viewpoint = placed.viewpoint;
  const Color tint = view.silhouette ? kWhite : view.tint.faded(fill.a);
  context.work.charge(100.0 * model.parts.size(), "placing meshes");
  bool seen = false;
  for (const ModelPart& part : model.parts) {
    const glm::dmat4 toWorld = placed.toWorld * glm::make_mat4(part.transform.data());
    const glm::dvec3 low = pointOf(part.primitive->low);
    const glm::dvec3 high = pointOf(part.primitive->high);
    const PixelRect bounds =
        projectedBounds(viewpoint.toDevice * toWorld, low, high, view.clip.rect);
    if (bounds.empty()) continue;
    seen = true;
    Object3d object = objectOf(part, toWorld, viewpoint);
    if (view.silhouette) object.kind = Object3d::Kind::Silhouette;
    object.color = linearOf(fill);
    object.tint = premultiplied(tint);
    const bool transparent =
        tint.a < 1 || part.primitive->material.alpha == MeshMaterial::Alpha::Blended;
    Rank rank = placed.rank == Rank{} ? Rank{Queue::Opaque3d} : placed.rank;
    if (transparent) {
      rank = {Queue::Transparent3d,
              -glm::dot(viewpoint.distance, toWorld * glm::dvec4((low + high) / 2.0, 1))};
    }
    const ProjectedArea area =
        projectedArea(*part.primitive, viewpoint.toDevice * toWorld, view.clip.rect);
    object.coveredPixels = coveredPixelsOf(object, area);
    context.recorder.setRank(rank);
    context.recorder.addObject3d({.depth = transparent ? Depth::Test : Depth::TestAndWrite},
                                 std::move(object), bounds, view.clip);
    context.work.charge(
        (kFragmentWork + kFragmentWorkPerLight * viewpoint.lighting->lights.size()) * area.both(),
        "shading in 3D");
  }
  return seen;
}

}  // namespace offstage::renderer
