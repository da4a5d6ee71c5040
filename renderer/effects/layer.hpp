#pragma once

#include <functional>

#include "protocol/model/drawable.hpp"
#include "renderer/fills/box_fill.hpp"

namespace offstage::renderer {

// Paints the content of an effect, under the view that the effect gives it.
using PaintStep = std::function<void(const View&)>;

// Paints offscreen and composites the result once, under the view's opacity, blend mode and clip.
void paintLayer(PaintContext& context, const protocol::LayerEffects& effects, const View& view,
                const PaintStep& paint);

// `bounds` with the area that its shadow can cover.
Rect withShadow(const Rect& bounds, const std::optional<protocol::Shadow>& shadow);

// A drawable and its shadow, which fade and blend as one. `opaqueBox` is its shape, if it is that.
void paintWithShadow(PaintContext& context, const protocol::Shadow& shadow, const Box* opaqueBox,
                     const View& view, const PaintStep& paint);

}  // namespace offstage::renderer
