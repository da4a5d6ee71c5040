#pragma once

#include "protocol/model/effects.hpp"
#include "renderer/effects/layer.hpp"

namespace offstage::renderer {

// How the parts of a drawing lie on each other. That decides whether they can be filtered, faded
// and masked one by one, or need a layer.
enum class Overlap {
  None,
  Hidden,   // What lies on another part is opaque.
  Mixed,    // One part may show through another.
  Subtree,  // Anything, blend modes included.
};

// What is filtered and masked.
struct FilterSubject {
  const protocol::FilterAndMask& fields;
  const protocol::LayerEffects* layer = nullptr;  // It comes before the filter.
  Overlap overlap = Overlap::Subtree;
  Rect bounds;  // Of its ink, in frame pixels. Needed only if nothing overlaps.
};

// The view's clip, narrowed to `area` and multiplied by the mask, which `paint` paints.
Clip clipToMask(PaintContext& context, const protocol::Mask& mask, const Rect& area,
                const View& view, const PaintStep& paint);

// Applies the layer's effects, the filter, the mask, and last the view's tint and blend mode.
// `paint` is called once.
void paintFilteredAndMasked(PaintContext& context, const FilterSubject& subject, const View& view,
                            const PaintStep& paint, const PaintStep& paintMask);

}  // namespace offstage::renderer
