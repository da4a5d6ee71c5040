#pragma once

#include <vector>

#include "renderer/tilemap/draw/stamp.hpp"

namespace offstage::renderer {

// Which of a map's pixels are composed: all of `area`, or one in each block of `stride` pixels.
struct MapSamples {
  PixelSize size() const {
    return {(area.width() - 1) / stride.width + 1, (area.height() - 1) / stride.height + 1};
  }

  PixelRect area;
  PixelSize stride{1, 1};  // Powers of two.
  bool smooth = true;      // How a tile that is scaled or turned is read.
};

// Composes stamps at those pixels. Each is wholly inside or outside a tile, so there are no seams.
class SampleCanvas {
 public:
  explicit SampleCanvas(const MapSamples& samples);

  void fill(const PixelRect& rect, const Color& color);
  // The stamp is moved by `x` and `y`.
  void draw(const Stamp& stamp, int x, int y);
  PremultipliedImage take() { return std::move(image_); }

 private:
  // The samples that lie in a rectangle of the map.
  PixelRect samplesIn(const PixelRect& rect) const;
  void copyRows(const Stamp& stamp, int x, int y, const PixelRect& samples);
  void copySamples(const Stamp& stamp, int x, int y, const PixelRect& samples);
  void filterSamples(const Stamp& stamp, int x, int y, const PixelRect& samples);

  MapSamples samples_;
  std::vector<int> xs_;  // Where each column and row of samples lies.
  std::vector<int> ys_;
  int halvings_;  // What makes one of a tile's pixels as large as the stride.
  PremultipliedImage image_;
};

}  // namespace offstage::renderer
