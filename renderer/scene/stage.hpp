#pragma once

#include "renderer/canvas/canvas.hpp"
#include "renderer/scene/model_sources.hpp"

namespace offstage::renderer {

// What the visitor and the player share while one picture is recorded.
struct Stage {
  Canvas& canvas;
  Measurer& measurer;
  ModelSources& models;
  Size size;  // In logical pixels.
  bool depthTest2d = false;
  // Null if nothing is in 3D. It is worked out at the first call, which plain 2D never makes.
  std::function<const Viewpoint*()> viewpoint;
};

}  // namespace offstage::renderer
