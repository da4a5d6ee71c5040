#pragma once

#include <functional>

#include "protocol/model/drawable.hpp"
#include "renderer/fills/shapes/box_fill.hpp"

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

inline bool clampsColors(const View& view) {
  return view.colorFilter != nullptr && view.colorFilter->clamps;
}

// The first half of a layer: paints on a new texture, as Recorder::endPainting() sizes it.
TextureId paintOffscreen(PaintContext& context, const PixelRect& region, int border,
                         const View& view, const PaintStep& paint);
// What is left of the view for the second half, which composites that texture.
View viewOfComposite(View view);

}  // namespace offstage::renderer
