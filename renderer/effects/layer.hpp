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

// True if painting parts one over another is the same as compositing them once.
inline bool compositesPlainly(const View& view) {
  return view.tint.a == 1 && view.blend == protocol::Blend::Normal;
}

}  // namespace offstage::renderer
