#pragma once

#include "renderer/record/paint_context.hpp"

namespace offstage::renderer {

// The general way to draw a shape: its coverage is rasterised on the CPU, and the device paints
// through it.
void fillFigure(PaintContext& context, const Material& material, const Figure& figure,
                const Clip& clip);

// Paints through a mask that is moved by whole pixels.
void fillMask(PaintContext& context, const Material& material, const PlacedMask& placed, int x,
              int y, const Clip& clip);

Digest digestOfPen(const protocol::Pen* pen);

}  // namespace offstage::renderer
