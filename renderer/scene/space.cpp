#include "renderer/scene/space.hpp"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "renderer/canvas/clipping.hpp"
#include "renderer/canvas/content_painter.hpp"
#include "renderer/canvas/polygon.hpp"
#include "renderer/canvas/warning_log.hpp"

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
glm::dmat4 uprightOf(bool yUp) { return lifted(Affine::scaling(1, yUp ? 1 : -1)); }

// The 3D space of a node on a plane.
glm::dmat4 spaceOnPlane(const glm::dmat4& planeToWorld, const View& view) {
  const double depthScale = std::sqrt(std::abs(view.transform.determinant()));
  return planeToWorld * lifted(view.transform, depthScale) * uprightOf(view.yUp);
}

Rect paintedBy(const Measured& measured, const View& view, Measurer& measurer) {
  const auto* list = std::get_if<protocol::DrawList>(&measured.drawable->content);
  Rect local = inkOf(measured, view);
  if (list != nullptr) {
    const bool framed = list->view && list->view->viewport;
    local = framed ? *list->view->viewport : contentOf(list->operations, view.yUp, measurer);
  }
  return local.empty() ? Rect{} : view.transform.boundsOf(local);
}

void checkStencilOnPlane(const protocol::Node& node, const protocol::StencilClip& clip) {
  if (!contains3d(*clip.stencil)) return;
  blame(node.drawable.json, "clip", [] {
    throw Error(ErrorCode::InvalidValue,
                "a stencil with 3D in it cannot cut 2D nodes that lie on a plane; give each child "
                "a \"transform3d\"");
  });
}

void walkPlane(const protocol::Node& node, const Measured& measured, View view,
               std::optional<size_t> window, Measurer& measurer, SpaceLayout& layout) {
  const Rect unclipped = layout.content.united(paintedBy(measured, view, measurer));
  layout.content = {};
  if (!node.cascade) view.tint = kWhite;
  if (node.clip && std::ranges::any_of(node.children, contains3d)) {
    layout.windows.push_back({&node, measured.size, layout.planeToWorld * lifted(view.transform),
                              spaceOnPlane(layout.planeToWorld, view), window});
    window = layout.windows.size() - 1;
  }
  for (const protocol::Node& child : node.children) {
    if (!child.drawable.visible) continue;
    if (leavesPlane(child)) {
      layout.nested.push_back({&child, spaceOnPlane(layout.planeToWorld, view), view.tint, window});
    } else {
      const Measured inner = measurer.measure(child.drawable);
      walkPlane(child, inner, enter(inner, view), window, measurer, layout);
    }
  }
  if (const auto* stencil = std::get_if<protocol::StencilClip>(node.clip.get())) {
    if (!layout.content.empty()) checkStencilOnPlane(node, *stencil);
  } else if (node.clip) {
    const Rect clip = extentOf(clipShapeOf(node, measured.size));
    layout.content = layout.content.intersected(view.transform.boundsOf(clip));
  }
  layout.content = layout.content.united(unclipped);
}

void surveyModel(const Model& model, const glm::dmat4& modelToWorld, WorkMeter& work,
                 Framing& framing) {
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

void surveyPlane(const Rect& area, const glm::dmat4& planeToWorld, Framing& framing) {
  if (area.empty()) return;
  for (const Vec2 corner : cornersOf(area, {})) {
    framing.addPlanePoint(planeToWorld * glm::dvec4(corner.x, corner.y, 0, 1));
  }
}

void surveySpace(const protocol::Node& node, const glm::dmat4& parentToWorld, bool yUp,
                 Measurer& measurer, ModelSources& models, WorkMeter& work, Framing& framing) {
  if (!node.drawable.visible) return;
  const Measured measured = measurer.measure(node.drawable);
  const SpaceLayout layout =
      layOutSpace(node, measured, enter(measured, {.yUp = yUp}), parentToWorld, measurer);
  if (const auto* mesh = std::get_if<protocol::Mesh>(&node.drawable.content)) {
    surveyModel(*models.find(*mesh, node.drawable.json), layout.meshToWorld, work, framing);
  }
  surveyPlane(layout.content, layout.planeToWorld, framing);
  // A window outside the depth range would hide all that is under it.
  for (const SpaceLayout::Window& window : layout.windows) {
    if (const auto* clip = std::get_if<protocol::StencilClip>(window.node->clip.get())) {
      surveySpace(*clip->stencil, window.spaceToWorld, yUp, measurer, models, work, framing);
    } else {
      surveyPlane(extentOf(clipShapeOf(*window.node, window.size)), window.planeToWorld, framing);
    }
  }
  for (const SpaceLayout::Nested& nested : layout.nested) {
    surveySpace(*nested.node, nested.parentToWorld, yUp, measurer, models, work, framing);
  }
}

}  // namespace

bool contains3d(const protocol::Node& node) {
  return node.drawable.visible &&
         (protocol::starts3d(node) ||
          std::any_of(node.children.begin(), node.children.end(), contains3d));
}

Rect contentOf(std::span<const protocol::Operation> list, bool yUp, Measurer& measurer) {
  Rect content;
  std::vector<Affine> transforms{Affine{}};
  for (const protocol::Operation& operation : list) {
    const auto* pop = std::get_if<protocol::Pop>(&operation.action);
    if (const auto* drawable = std::get_if<protocol::Drawable>(&operation.action);
        drawable != nullptr && drawable->visible) {
      const Measured measured = measurer.measure(*drawable);
      const View view = enter(measured, {.transform = transforms.back(), .yUp = yUp});
      content = content.united(paintedBy(measured, view, measurer));
    } else if (const auto* push = std::get_if<protocol::PushTransform>(&operation.action)) {
      transforms.push_back(transforms.back() * transformOf(*push, yUp));
    } else if (pop != nullptr && *pop == protocol::Pop::Transform) {
      transforms.pop_back();
    }
  }
  return content;
}

SpaceLayout layOutSpace(const protocol::Node& node, const Measured& measured, const View& view,
                        const glm::dmat4& parentToWorld, Measurer& measurer) {
  SpaceLayout layout{parentToWorld * matrixOf(node.transform3d.get()) * uprightOf(view.yUp)};
  layout.meshToWorld = spaceOnPlane(layout.planeToWorld, view);
  walkPlane(node, measured, view, std::nullopt, measurer, layout);
  return layout;
}

void survey(const protocol::Node& node, bool yUp, Measurer& measurer, ModelSources& models,
            WorkMeter& work, Framing& framing) {
  if (!node.drawable.visible) return;
  if (protocol::starts3d(node))
    return surveySpace(node, glm::dmat4(1), yUp, measurer, models, work, framing);
  for (const protocol::Node& child : node.children)
    survey(child, yUp, measurer, models, work, framing);
  if (const auto* clip = std::get_if<protocol::StencilClip>(node.clip.get())) {
    survey(*clip->stencil, yUp, measurer, models, work, framing);
  }
}

}  // namespace offstage::renderer
