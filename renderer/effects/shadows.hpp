#pragma once

#include "renderer/effects/layer.hpp"
#include "renderer/fills/shapes/contour.hpp"

namespace offstage::renderer {

// The box of a drawable that has one.
struct CastingBox {
  Box box;
  bool opaque = false;  // The drawable covers all of it and nothing else, and hides what is under.
};

// `bounds` with the area that its shadows can cover.
Rect withShadows(const Rect& bounds, const protocol::Shadows& shadows);

// A drawable over those of its shadows that fall outside it. They fade and blend as one.
void paintWithShadows(PaintContext& context, const protocol::Shadows& shadows,
                      const std::optional<CastingBox>& box, const View& view,
                      const PaintStep& paint);

// Those of the shadows that fall inside.
void paintInsetShadows(PaintContext& context, const protocol::Shadows& shadows,
                       const Contour& inside, const View& view);

}  // namespace offstage::renderer
