#pragma once

#include <vector>

namespace offstage::renderer {

// Fits HDR into a display whose white is its brightest, by the reference white operator of SMPTE
// ST 2094-50, which Chromium uses. Light up to white is dimmed, to half at most, and a curve brings
// the rest into the room that this makes.
class ToneMap {
 public:
  // 0 if the picture's peak is not known.
  explicit ToneMap(double peakNits);

  // What to multiply a colour by, given its brightest channel. White is 1.
  float gainAt(float light) const;

 private:
  struct Point {
    float light;
    float gain;   // In stops.
    float slope;  // Of that.
  };

  float gainOfWhite_ = 1;
  std::vector<Point> points_;  // From white to the peak. Empty if that is no brighter.
};

}  // namespace offstage::renderer
