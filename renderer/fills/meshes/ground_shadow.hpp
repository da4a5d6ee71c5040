#pragma once

#include "renderer/fills/meshes/ground.hpp"
#include "renderer/fills/meshes/model_fill.hpp"

namespace offstage::renderer {

// The shadow of a model under a wide light overhead. False if it is out of view.
bool fillGroundShadow(PaintContext& context, const Model& model,
                      const protocol::GroundShadow& shadow, const ModelPlacement& placed,
                      const View& view);

// Points round all of a shadow that can be seen, for a camera that is to frame it. The model will
// about fill a picture whose shorter side has `pictureSide` logical pixels.
std::vector<glm::dvec3> groundShadowOutline(const Ground& ground,
                                            const protocol::GroundShadow& shadow,
                                            double pictureSide);

}  // namespace offstage::renderer
