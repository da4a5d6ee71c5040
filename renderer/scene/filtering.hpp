#pragma once

#include "renderer/scene/scene_context.hpp"

// Brings `shader`, `filter` and `mask` to the canvas, for both the node visitor and the list
// player.
namespace offstage::renderer {

// The drawable must have one of them. `paint` paints it alone if `lone`, and otherwise with its
// subtree. A `backdropBlur` applies its own filter, and does not come here.
void paintFiltered(const SceneContext& scene, const Measured& measured, bool lone,
                   const protocol::LayerEffects* layer, const View& view, const PaintStep& paint,
                   SubtreeSpace space = SubtreeSpace::Any);

// For what has no box. A mask or a shader then takes the picture's size.
void paintFiltered(const SceneContext& scene, const protocol::FilterAndMask& fields,
                   const protocol::LayerEffects* layer, const Owner& owner, const View& view,
                   const PaintStep& paint);

bool hasMask(const protocol::Drawable& drawable);

// The view's clip, multiplied by the drawable's mask. If `lone`, it is cut to the drawable's ink.
Clip maskedClip(const SceneContext& scene, const Measured& measured, bool lone, const View& view);

}  // namespace offstage::renderer
