#pragma once

#include "renderer/mesh/model_budget.hpp"
#include "renderer/mesh/pose/rig.hpp"

namespace offstage::renderer {

// At most 8,192 finite points, whose hull holds what is shown of a rigged model during a whole
// clip. The clip is sampled, and so are the vertices of a large model: see Probes.
std::vector<std::array<float, 3>> reachOf(const Model& model, std::span<const uint8_t> hidden,
                                          const ModelClip& clip, ModelBudget& budget);

}  // namespace offstage::renderer
