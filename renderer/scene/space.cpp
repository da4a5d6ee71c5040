#include "renderer/scene/space.hpp"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "protocol/base/blame.hpp"
#include "renderer/drawables/common/shader_choice.hpp"
#include "renderer/effects/clipping.hpp"
#include "renderer/fills/meshes/ground_shadow.hpp"
#include "renderer/record/polygon.hpp"
#include "renderer/scene/list_walk.hpp"

namespace offstage::renderer {
namespace {

glm::dmat4 matrixOf(const protocol::Transform3d* transform) {
  glm::dmat4 matrix(1);
  if (transform == nullptr) return matrix;
  matrix = glm::translate(matrix, vectorOf(transform->position));
  for (const int axis : {2, 1, 0}) {
    matrix = glm::rotate(matrix, radians(transform->rotation[axis]), glm::dmat3(1)[axis]);
  }
  return glm::scale(matrix, vectorOf(transform->scale));
}

// The world's y points up, and a plane's need not.
glm::dmat4 uprightOf(bool yUp) { return toMatrix3d(Affine::scaling(1, yUp ? 1 : -1)); }

// The 3D space of a node on a plane.
glm::dmat4 spaceOnPlane(const glm::dmat4& planeToWorld, const View& view) {
  const double depthScale = std::sqrt(std::abs(view.transform.determinant()));
  return planeToWorld * toMatrix3d(view.transform, depthScale) * uprightOf(view.yUp);
}

Rect paintedBy(const Measured& measured, const View& view, const Measurer& measurer) {
  const auto* list = measured.list();
  Rect local = measured.ink(view).bounds;
  if (list != nullptr) {
    const bool framed = list->view && list->view->viewport;
    local = framed ? *list->view->viewport : contentOf(*list, view.yUp, measurer);
  }
  if (hasShader(measured.drawable())) local = local.united(toRect(measured.size()));
  return local.empty() ? Rect{} : view.transform.boundsOf(local);
}

class ListContentFinder final : public ListVisitor {
 public:
  explicit ListContentFinder(const Measurer& measurer) : measurer_(measurer) {}

  const Rect& content() const { return content_; }

  void drawable(const protocol::Drawable& drawable, const View& view) override {
    const Measured measured = measurer_.measure(drawable);
    content_ = content_.united(paintedBy(measured, enter(measured, view), measurer_));
  }
  Clip clip(const protocol::PushClip& /*push*/, const View& view) override { return view.clip; }
  void layer(const protocol::PushLayer& /*push*/, const View& view,
             const PaintStep& content) override {
    content(view);
  }

 private:
  const Measurer& measurer_;
  Rect content_;
};

void checkStencilOnPlane(const protocol::Node& node, const protocol::StencilClip& clip) {
  if (!contains3d(*clip.stencil)) return;
  blame(node.drawable.place, "clip", [] {
    throw Error(ErrorCode::InvalidValue,
                "a stencil with 3D in it cannot cut 2D nodes that lie on a plane; give each child "
                "a \"transform3d\"");
  });
}

void addToPlane(const protocol::Node& node, const Measured& measured, View view,
                std::optional<ClipId> clip, const Measurer& measurer, SpaceLayout& layout) {
  const Rect unclipped = layout.content.united(paintedBy(measured, view, measurer));
  layout.content = {};
  if (!node.cascade) view.tint = kWhite;
  const auto* stencil = std::get_if<protocol::StencilClip>(node.clip.get());
  if (node.clip && std::ranges::any_of(node.children, contains3d)) {
    clip = layout.clips.add(
        {&node,
         stencil != nullptr ? std::nullopt : std::optional(clipShapeOf(node, measured, view.yUp)),
         layout.planeToWorld * toMatrix3d(view.transform), spaceOnPlane(layout.planeToWorld, view),
         clip});
  }
  for (const protocol::Node& child : node.children) {
    if (!measurer.shows(child)) continue;
    if (leavesPlane(child)) {
      layout.nested.push_back({&child, spaceOnPlane(layout.planeToWorld, view), view.tint, clip});
    } else {
      const Measured inner = measurer.measure(child.drawable);
      addToPlane(child, inner, enter(inner, view), clip, measurer, layout);
    }
  }
  if (stencil != nullptr) {
    if (!layout.content.empty()) checkStencilOnPlane(node, *stencil);
  } else if (node.clip) {
    const Rect extent = extentOf(clipShapeOf(node, measured, view.yUp));
    layout.content = layout.content.intersected(view.transform.boundsOf(extent));
  }
  layout.content = layout.content.united(unclipped);
}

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

bool contains3d(const protocol::Node& node) {
  return node.drawable.visible &&
         (starts3d(node) || std::any_of(node.children.begin(), node.children.end(), contains3d));
}

Rect contentOf(const protocol::DrawList& list, bool yUp, const Measurer& measurer) {
  ListContentFinder finder(measurer);
  walkList(list, {.yUp = yUp}, finder);
  return finder.content();
}

SpaceLayout layOutSpace(const protocol::Node& node, const Measured& measured, const View& view,
                        const glm::dmat4& parentToWorld, const Measurer& measurer) {
  SpaceLayout layout{parentToWorld * matrixOf(node.transform3d.get()) * uprightOf(view.yUp)};
  layout.meshToWorld = spaceOnPlane(layout.planeToWorld, view);
  addToPlane(node, measured, view, std::nullopt, measurer, layout);
  return layout;
}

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
