#pragma once

#include "protocol/model/drawable.hpp"
#include "renderer/effects/layer.hpp"
#include "renderer/fills/images/image_outline.hpp"

// An image's `fill` and `stroke`.
namespace offstage::renderer {

// How far its outline reaches, or 0 if it has none.
double outlineWidthOf(const protocol::Image& image);

// What its pixels are added to: white, or its fill, which takes only their alpha.
Material materialOfImage(PaintContext& context, const protocol::Image& image, Size box,
                         const View& view);

// Paints its outline, which it must have, and then `paint`. The two fade and blend as one.
void paintOverOutline(PaintContext& context, const protocol::Image& image, ImageOutline outline,
                      Size box, const View& view, const PaintStep& paint);

}  // namespace offstage::renderer
