#pragma once

#include "renderer/drawables/measurer.hpp"
#include "renderer/scene/canvas.hpp"

namespace offstage::renderer {

// What the visitor and the player share while one picture is recorded.
struct SceneContext {
  Canvas& canvas;
  const Measurer& measurer;

  Size size;  // In logical pixels.
  bool depthTest2d = false;
  // Null if nothing is in 3D. It is worked out at the first call, which plain 2D never makes.
  std::function<const Viewpoint*()> viewpoint;
  // Lays out and paints the node of a mask, as the child of a box of this size.
  std::function<void(const protocol::Node&, Size, const View&)> paintMaskNode;
};

}  // namespace offstage::renderer
