#pragma once

#include "protocol/model/paint.hpp"
#include "protocol/model/path.hpp"
#include "renderer/image/bitmap.hpp"

namespace offstage::renderer {

// The inside of a path or, with a pen, its stroke. The pen is in the path's own space.
struct Figure {
  const protocol::Path& path;
  Affine toDevice;
  protocol::FillRule fillRule = protocol::FillRule::NonZero;
  const protocol::Pen* pen = nullptr;
};

// Contains every point that the figure covers.
Rect deviceBounds(const Figure& figure);

// What rasterize() will cost, in WorkMeter units. Cheap to work out for any figure.
double rasterWork(const Figure& figure, const PixelRect& window);

// The anti-aliased coverage of the pixels in `window`.
Mask rasterize(const Figure& figure, const PixelRect& window);

}  // namespace offstage::renderer
