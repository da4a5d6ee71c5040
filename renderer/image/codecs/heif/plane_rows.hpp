#pragma once

#include <vector>

#include "renderer/image/codecs/heif/planes.hpp"

namespace offstage::renderer {

// Gives one plane's value at each pixel of an area of a cropped and shrunk picture. Samples are
// averaged where a pixel covers several, and interpolated where one covers two pixels.
class PlaneRows {
 public:
  // The pixels of the picture that must be in the planes. `area` is in the shrunk crop.
  static PixelRect neededFor(const PixelRect& crop, int shrink, const PixelRect& area);

  PlaneRows(const Planes& planes, int plane, const PixelRect& crop, int shrink,
            const PixelRect& area);

  // `y` is in the shrunk crop. The row starts at the area's left, and lasts until the next call.
  const float* row(int y);

 private:
  // Adds row `y` of the plane to `sums_`, from the sample `left` on. For a sample outside the crop
  // it takes the nearest inside.
  void addSamples(int left, int y, float weight);

  const Planes& planes_;
  int plane_;
  PixelRect crop_;
  PixelRect samples_;  // Those that are needed.
  PixelRect area_;
  int stepX_;  // How many samples a pixel covers, or 0 if one sample covers two pixels.
  int stepY_;
  std::vector<float> sums_;
  std::vector<float> spare_;
};

}  // namespace offstage::renderer
