#include "renderer/fills/meshes/model_fill.hpp"

#include <glm/gtc/type_ptr.hpp>

#include "renderer/fills/meshes/model_lights.hpp"
#include "renderer/record/projected_area.hpp"

namespace offstage::renderer {
namespace {

glm::dvec3 pointOf(const std::array<float, 3>& point) { return glm::make_vec3(point.data()); }

Object3d objectOf(const ModelPart& part, const glm::dmat4& toWorld, const Viewpoint& viewpoint) {
  Object3d object{.primitive = part.primitive, .toDevice = matrix4(viewpoint.toDevice * toWorld)};
  placeInLighting(object, toWorld, viewpoint);
  return object;
}

}  // namespace

bool fillModel(PaintContext& context, const Model& model, const Color& fill,
               const ModelPlacement& placed, const View& view) {
  const Viewpoint& viewpoint = placed.viewpoint;
  const Color own = viewpoint.lighting->showsColor() ? view.tint : kWhite.faded(view.tint.a);
  const Color tint = view.silhouette ? kWhite : own.faded(fill.a);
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
      if (placed.onGround) rank.order = std::numeric_limits<double>::lowest();
    }
    const ProjectedArea area =
        projectedArea(*part.primitive, viewpoint.toDevice * toWorld, view.clip.rect);
    object.coveredPixels = coveredPixelsOf(object, area);
    chargeShading(object, area.both(), *viewpoint.lighting, context.work);
    context.recorder.setRank(rank);
    context.recorder.addObject3d({.depth = transparent ? Depth::Test : Depth::TestAndWrite},
                                 std::move(object), bounds, view.clip);
  }
  return seen;
}

}  // namespace offstage::renderer
