#pragma once

#include "renderer/drawables/measurer.hpp"
#include "renderer/scene/cameras/camera.hpp"
#include "renderer/scene/placement.hpp"

namespace offstage::renderer {

bool contains3d(const protocol::Node& node);

// Whether a node under one that starts 3D is drawn apart from that one's plane.
inline bool leavesPlane(const protocol::Node& node) {
  return starts3d(node) || (node.layer && contains3d(node));
}

enum class ClipId : uint32_t {};

// Where a node that starts 3D, and all that belongs to it, lies in the world.
struct SpaceLayout {
  // A clip on the plane with 3D below it, which shows only through the clip's outline on the
  // screen.
  struct PlaneClip {
    const protocol::Node* node;
    std::optional<protocol::ClipShape> shape;  // Absent for a stencil.
    glm::dmat4 planeToWorld;                   // From the node's own x and y.
    glm::dmat4 spaceToWorld;
    std::optional<ClipId> outer;  // An earlier one.
  };

  struct Nested {
    const protocol::Node* node;
    glm::dmat4 parentToWorld;
    Color tint;
    std::optional<ClipId> clip;
  };

  glm::dmat4 planeToWorld{1};
  glm::dmat4 meshToWorld{1};
  Rect content;  // Roughly what is painted on the plane.
  IdVector<ClipId, PlaneClip> clips;
  std::vector<Nested> nested;
};

// `view` is the node's own, on its plane.
SpaceLayout layOutSpace(const protocol::Node& node, const Measured& measured, const View& view,
                        const glm::dmat4& parentToWorld, const Measurer& measurer);

// Roughly where a list paints, in its own space.
Rect contentOf(const protocol::DrawList& list, bool yUp, const Measurer& measurer);

}  // namespace offstage::renderer
