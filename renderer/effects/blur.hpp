#pragma once

#include "renderer/record/paint_context.hpp"

namespace offstage::renderer {

// A texture, each of whose texels stands for `scale` frame pixels a side.
struct Surface {
  TextureId texture = kNoTexture;
  int scale = 1;
};

// What lies beyond the texture. For Transparent, its outermost texels must be so.
enum class BlurEdge { Transparent, Extend };

// Records the passes of a Gaussian blur: halving until the kernel is short, then across, then down.
Surface blur(PaintContext& context, TextureId texture, double sigma, BlurEdge edge);

// A blur radius in local units as a sigma in frame pixels. Throws if it is past the limit.
double sigmaOf(double radius, const Affine& transform, const Limits& limits);

// How far from its source a blur can change a pixel.
inline double blurReach(double sigma) { return sigma > 0 ? 4 * sigma + 2 : 0; }

// Makes `material` show the surface, moved by `offset`. Returns the pixels that it covers.
PixelRect addSurface(PaintContext& context, Material& material, const Surface& surface,
                     Vec2 offset = {});

}  // namespace offstage::renderer
