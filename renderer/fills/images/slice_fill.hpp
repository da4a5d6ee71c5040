#pragma once

#include "renderer/fills/shapes/box_fill.hpp"
#include "renderer/resources/images/source_image.hpp"

namespace offstage::renderer {

// An image cut into up to nine pieces. With no borders, its centre is all of it.
struct SlicedImage {
  const SourceImage& image;
  Rect source;               // In the image's pixels.
  protocol::Insets borders;  // Likewise. They leave a centre.
  bool repeat = false;
  protocol::Sampling sampling = protocol::Sampling::Smooth;
  Affine mirror;  // Flips the box onto itself.
};

// True if the shader cannot fade the slices at the edge of the box, so that the caller must clip to
// it.
bool slicesNeedClip(protocol::Sampling sampling, const Box& box, const View& view);

// The local size of one of the image's pixels, in the borders and the tiles that fill `area`.
double sliceUnit(const SlicedImage& sliced, const Rect& area);

// Corners keep their size; edges and centre stretch or repeat. The box starts at the origin. Each
// pixel is painted by the one piece that its centre lies in, so there are no seams.
void fillSlices(PaintContext& context, const SlicedImage& sliced, const Box& box,
                const Material& base, const View& view);

}  // namespace offstage::renderer
