#pragma once

#include "renderer/effects/layer.hpp"

namespace offstage::renderer {

// A blurred layer whose content's edges are extended, and which is cut to the content's box. That
// box is upright in the view's local space. The view's transform must be invertible.
void paintClampedBlur(PaintContext& context, double sigma, const View& view,
                      const PaintStep& paint);

}  // namespace offstage::renderer
