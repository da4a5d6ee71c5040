#pragma once

#include "renderer/image/bitmap.hpp"
#include "renderer/path/band_sampler.hpp"
#include "renderer/path/figure.hpp"

namespace offstage::renderer {

// Gives the anti-aliased coverage of a figure, from the top down. Its time follows the length of
// the figure's edges, not its area. One that is used again keeps its buffers.
class Rasterizer {
 public:
  // The window is not empty.
  void start(const Figure& figure, const PixelRect& window);
  // Writes the next `count` rows, an even number unless they are the last, from the top left of
  // `rows`. Those must hold zeros, and still do outside the columns that are returned.
  Columns takeRows(Mask& rows, int count);

  Mask rasterize(const Figure& figure, const PixelRect& window);

 private:
  EdgeTable table_;
  BandSampler sampler_;
  protocol::FillRule rule_ = protocol::FillRule::NonZero;
  PixelSize size_;
  int nextRow_ = 0;
};

// The coverage of all the pixels in `window`.
inline Mask rasterize(const Figure& figure, const PixelRect& window) {
  return Rasterizer().rasterize(figure, window);
}

// What rasterising will cost, in WorkMeter units. Cheap to work out for any figure.
double rasterWork(const Figure& figure, const PixelRect& window);

}  // namespace offstage::renderer
