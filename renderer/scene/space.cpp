#include "renderer/scene/space.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include "protocol/base/blame.hpp"
#include "renderer/drawables/common/shader_loading.hpp"
#include "renderer/effects/clipping.hpp"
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

}  // namespace offstage::renderer
