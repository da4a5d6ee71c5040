#pragma once

#include "renderer/record/paint_context.hpp"

namespace offstage::renderer {

// A texture, each of whose texels stands for `scale` frame pixels a side.
struct Surface {
  TextureId texture = kNoTexture;
  int scale = 1;
};

// Makes `material` show the surface, moved by `offset`. Returns the pixels that it covers.
PixelRect addSurface(PaintContext& context, Material& material, const Surface& surface,
                     Vec2 offset = {});

// The same under any transform. `toSurface` takes a pixel of the target to the frame pixels that
// the surface was painted in.
void addTransformedSurface(PaintContext& context, Material& material, const Surface& surface,
                           const Affine& toSurface);

// Paints the surface, moved by `offset`, unless it has no texture.
void fillSurface(PaintContext& context, Material material, const Surface& surface, Vec2 offset,
                 const Clip& clip);

// Tells the trace, which counts in the frame's pixels, where the paintings from `first` on show.
void markShownAt(Frame& frame, TextureId first, const PixelRect& bounds);

}  // namespace offstage::renderer
