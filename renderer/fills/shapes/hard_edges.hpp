#pragma once

#include "renderer/record/paint_context.hpp"

// Edges that are not anti-aliased. A pixel belongs to the shape that its centre lies in, so shapes
// that share an edge leave no seam and do not overlap.
namespace offstage::renderer {

// `toTexels` for a pixel's centre that is moved a little right and down. Edges often pass exactly
// through centres, where rounding errors would choose the side. An upright rectangle's edges break
// such ties in the same way, so its outer texels are as wide as the others.
Affine withTiesBroken(const Affine& toTexels);

// The coverage constant of an edge of a clockwise shape, in frame pixels. Its neighbour, which runs
// along it the other way, gets exactly the other pixels.
Float4 hardEdge(Vec2 from, Vec2 to);

// The distance inside an edge, as the shader's line.
std::array<double, 3> lineAlong(Vec2 from, Vec2 to);

// Paints a rectangle of local space, under any transform that can be inverted.
void fillHardRect(PaintContext& context, const Material& material, const Rect& rect,
                  const View& view);

}  // namespace offstage::renderer
