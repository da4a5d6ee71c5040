#pragma once

#include "renderer/effects/blur/shrinking.hpp"

namespace offstage::renderer {

// What lies beyond the texture. For Transparent, its outermost texels must be so.
enum class BlurEdge { Transparent, Extend };

// How many times smaller a picture is when it is blurred, so that the kernel is short.
int scaleForBlur(double sigma);

// Records the passes of a Gaussian blur: halving to its scale, then across, then down. The result
// is right only in `shown`, which is in frame pixels, and has no texture if it is empty there.
Surface blur(PaintContext& context, Surface surface, double sigma, BlurEdge edge,
             const Rect& shown);

// A blur radius in local units as a sigma in frame pixels. Throws if it is past the limit.
double sigmaOf(double radius, const Affine& transform, const Limits& limits);

// How far from its source a blur can change a pixel.
inline double blurReach(double sigma) { return sigma > 0 ? 4 * sigma + 2 : 0; }

}  // namespace offstage::renderer
