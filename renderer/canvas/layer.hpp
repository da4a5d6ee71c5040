#pragma once

#include <functional>

#include "protocol/model/drawable.hpp"
#include "renderer/canvas/box_fill.hpp"

namespace offstage::renderer {

// Paints under the view that it is given, which has the same transform as the outer one.
using Painter = std::function<void(const View&)>;

// Paints offscreen and composites the result once, under the view's opacity, blend mode and clip.
void paintLayer(Easel& easel, const protocol::LayerEffects& effects, const View& view,
                const Painter& paint);

// A drawable and its shadow, which fade and blend as one. `opaqueBox` is its shape, if it is that.
void paintWithShadow(Easel& easel, const protocol::Shadow& shadow, const Box* opaqueBox,
                     const View& view, const Painter& paint);

}  // namespace offstage::renderer
