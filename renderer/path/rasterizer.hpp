#pragma once

#include "renderer/image/bitmap.hpp"
#include "renderer/path/scan/bands/band_sampler.hpp"
#include "renderer/path/scan/blocks/block_scanner.hpp"
#include "renderer/path/stroker.hpp"

namespace offstage::renderer {

// Gives the anti-aliased coverage of a figure. Its time follows the length of the figure's edges,
// not its area. One that is used again keeps its buffers.
class Rasterizer {
 public:
  // With no scanner, every figure is scanned by bands.
  explicit Rasterizer(BlockScanner scanner = usableBlockScanners().front()) : scanner_(scanner) {}

  // The window is not empty, and the blocks start at its corner. They last until the next call.
  const BlockCoverage& cover(const Figure& figure, const PixelRect& window);
  Mask rasterize(const Figure& figure, const PixelRect& window);

 private:
  BlockScanner scanner_;
  TraceBuffers buffers_;
  BlockCoverage coverage_;
  // Most figures are scanned all at once, by blocks.
  ChainTable chains_;
  BlockScan scan_;
  // One that is too large or too dense for that is scanned band by band, at the same samples.
  EdgeTable edges_;
  BandSampler sampler_;
};

// The coverage of all the pixels in `window`.
inline Mask rasterize(const Figure& figure, const PixelRect& window) {
  return Rasterizer().rasterize(figure, window);
}

// What rasterising will cost, in WorkMeter units. Cheap to work out for any figure.
double rasterWork(const Figure& figure, const PixelRect& window);

}  // namespace offstage::renderer
