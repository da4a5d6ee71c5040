#pragma once

#include "renderer/fills/shapes/box_fill.hpp"
#include "renderer/resources/images/source_image.hpp"

namespace offstage::renderer {

// A part of an image, and where it goes.
struct SpriteQuad {
  const SourceImage& image;
  Rect source;     // In the image's pixels. Nothing outside it is read.
  Affine toLocal;  // From the image's pixels.
  protocol::Sampling sampling = protocol::Sampling::Smooth;
};

// Paints the quad through `box`, which lies within it. Shrinking is done beforehand on the CPU,
// because a bilinear filter alone would alias.
void fillSprite(PaintContext& context, const SpriteQuad& quad, const Box& box, Material material,
                const View& view);

// A part of an image, resampled to `size` and placed in the frame's atlas.
const PlacedSprite& spriteOfCrop(PaintContext& context, const SourceImage& image, const Rect& crop,
                                 PixelSize size);

bool hasTransparentEdge(const Sprite& sprite);

// An image that is not filtered is not anti-aliased either, so that tiles meet without a seam.
bool hasHardEdges(protocol::Sampling sampling, const Box& box);

// The side of a bitmap that is drawn at `scale`. There are four sizes to each halving, so that
// sprites of many scales share a few bitmaps.
int shrunkSide(double side, double scale, const Limits& limits);
// The factor by which that shrinks a side.
double shrinkingStep(double scale);

}  // namespace offstage::renderer
