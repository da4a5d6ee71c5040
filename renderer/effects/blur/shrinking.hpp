#pragma once

#include "renderer/record/paint_context.hpp"
#include "renderer/record/surface.hpp"

namespace offstage::renderer {

// Records a pass that averages squares of two texels a side, for these parts of the result. The
// squares lie on the frame's grid, so the result does not depend on where the source begins.
void fillHalved(PaintContext& context, TextureId source, std::span<const PixelRect> parts);

// Whether anything else will read a painting that is shrunk.
enum class Original { Kept, Dropped };

// Averages a painting over squares of `scale` pixels, or leaves it as it is if that gains nothing.
// `region` is where it was allowed to draw.
//
// Where it holds only colours, long gradients and an image, they are drawn small from the start.
// Edges, text and all else are drawn at full size and then halved: drawn small, they would shimmer
// as they move, and shapes that meet would leave seams.
Surface shrinkPainting(PaintContext& context, TextureId painting, const PixelRect& region,
                       int scale, Original original);

}  // namespace offstage::renderer
