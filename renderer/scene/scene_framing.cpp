#include "renderer/scene/scene_framing.hpp"

#include <glm/gtc/type_ptr.hpp>

#include "renderer/effects/clipping.hpp"
#include "renderer/fills/meshes/ground_shadow.hpp"
#include "renderer/record/polygon.hpp"
#include "renderer/scene/space.hpp"

namespace offstage::renderer {
namespace {

void addModel(const Model& model, const glm::dmat4& modelToWorld, WorkMeter& work,
              Framing& framing) {
  if (model.reach) {
    work.charge(4.0 * model.reach->size(), "framing the meshes");
    for (const auto& [x, y, z] : *model.reach) {
      framing.addMeshPoint(modelToWorld * glm::dvec4(x, y, z, 1));
    }
    return;
  }
  for (const ModelPart& part : model.parts) {
    const Primitive& primitive = *part.primitive;
    const glm::dmat4 toWorld = modelToWorld * glm::make_mat4(part.transform.data());
    const auto add = [&](const glm::vec3& point) {
      framing.addMeshPoint(toWorld * glm::dvec4(point, 1));
    };
    if (framing.needsVertices()) {
      work.charge(4.0 * primitive.vertices.size(), "framing the meshes");
      for (const MeshVertex& vertex : primitive.vertices)
        add(glm::make_vec3(vertex.position.data()));
      continue;
    }
    for (int i = 0; i < 8; ++i) {
      add(glm::mix(glm::make_vec3(primitive.low.data()), glm::make_vec3(primitive.high.data()),
                   glm::bvec3(i & 1, i & 2, i & 4)));
    }
  }
}

void addShadow(const protocol::GroundShadow& shadow, const Ground& ground, double pixelRatio,
               Framing& framing) {
  const double side = std::min(framing.size().width, framing.size().height) / pixelRatio;
  for (const glm::dvec3& point : groundShadowOutline(ground, shadow, side))
    framing.addMeshPoint(point);
}

void addPlane(const Rect& area, const glm::dmat4& planeToWorld, Framing& framing) {
  if (area.empty()) return;
  for (const Vec2 corner : cornersOf(area, {})) {
    framing.addPlanePoint(planeToWorld * glm::dvec4(corner.x, corner.y, 0, 1));
  }
}

void addSpace(const protocol::Node& node, const glm::dmat4& parentToWorld, bool yUp,
              const Measurer& measurer, WorkMeter& work, Framing& framing) {
  if (!measurer.shows(node)) return;
  const Measured measured = measurer.measure(node.drawable);
  const SpaceLayout layout =
      layOutSpace(node, measured, enter(measured, {.yUp = yUp}), parentToWorld, measurer);
  if (const std::shared_ptr<const Model> model = measured.model()) {
    addModel(*model, layout.meshToWorld, work, framing);
    if (const auto& shadow = std::get<protocol::Mesh>(node.drawable.content).shadow) {
      addShadow(*shadow, groundUnder(*model, layout.meshToWorld, work),
                measurer.resources().resolution.pixelRatio, framing);
    }
  }
  addPlane(layout.content, layout.planeToWorld, framing);
  // A clip outside the depth range would hide all that is under it.
  for (const SpaceLayout::PlaneClip& clip : layout.clips) {
    if (const auto* stencil = std::get_if<protocol::StencilClip>(clip.node->clip.get())) {
      addSpace(*stencil->stencil, clip.spaceToWorld, yUp, measurer, work, framing);
    } else {
      addPlane(extentOf(*clip.shape), clip.planeToWorld, framing);
    }
  }
  for (const SpaceLayout::Nested& nested : layout.nested) {
    addSpace(*nested.node, nested.parentToWorld, yUp, measurer, work, framing);
  }
}

}  // namespace

void addToFraming(const protocol::Node& node, bool yUp, const Measurer& measurer, WorkMeter& work,
                  Framing& framing) {
  if (!measurer.shows(node)) return;
  if (starts3d(node)) return addSpace(node, glm::dmat4(1), yUp, measurer, work, framing);
  for (const protocol::Node& child : node.children)
    addToFraming(child, yUp, measurer, work, framing);
  if (const auto* clip = std::get_if<protocol::StencilClip>(node.clip.get())) {
    addToFraming(*clip->stencil, yUp, measurer, work, framing);
  }
}

}  // namespace offstage::renderer
