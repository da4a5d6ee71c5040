#pragma once

#include <functional>

#include "renderer/mesh/pose/rig.hpp"

namespace offstage::renderer {

// A copy of a rigged model that lacks the parts and lights of the `hidden` placements. Its rig is
// null, and it shares its primitives.
Model withoutHidden(const Model& model, std::span<const uint8_t> hidden);

// Told of each step's work and memory before it is taken.
using PoseCharge = std::function<void(double work, size_t bytes)>;

// The same at a time of one of its clips. Only what the clip deforms is copied. Throws InvalidAsset
// if that is not finite.
Model posedModel(const Model& model, std::span<const uint8_t> hidden, const ModelClip& clip,
                 double time, const PoseCharge& charge);

}  // namespace offstage::renderer
