#pragma once

#include "renderer/queue/plan.hpp"

namespace offstage::renderer {

// Chooses the cheapest program and blending that give all of the batch's commands their pixels.
DrawCall callFor(const Frame& frame, TextureId target, Batch batch);

}  // namespace offstage::renderer
