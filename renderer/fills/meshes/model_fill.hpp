#pragma once

#include "renderer/record/paint_context.hpp"
#include "renderer/record/projection.hpp"

namespace offstage::renderer {

struct ModelPlacement {
  const Viewpoint& viewpoint;
  glm::dmat4 toWorld;
  Rank rank;  // By globalZ. At zero, and if transparent, a part goes to a 3D queue instead.
  bool onGround = false;  // If it is transparent, it comes before all else that is.
};

// `fill` multiplies the model's own colours. False if the whole model is out of view.
bool fillModel(PaintContext& context, const Model& model, const Color& fill,
               const ModelPlacement& placed, const View& view);

}  // namespace offstage::renderer
