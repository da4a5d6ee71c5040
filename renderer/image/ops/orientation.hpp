#pragma once

#include <string_view>

#include "renderer/image/bitmap.hpp"

namespace offstage::renderer {

// What turns a stored image upright: first swapping its axes, then flipping the result.
struct Orientation {
  bool operator==(const Orientation&) const = default;

  bool swapsAxes = false;
  bool flipsX = false;
  bool flipsY = false;
};

// What comes before an EXIF block in a JPEG.
constexpr std::string_view kExifPrefix("Exif\0\0", 6);

// By the numbers of TIFF and EXIF. One outside 1 to 8 means upright.
Orientation orientationOfTag(size_t value);
// `tiff` is an EXIF block from its byte order mark on. One that cannot be read means upright.
Orientation exifOrientation(std::string_view tiff);

PixelSize uprightSize(PixelSize stored, Orientation orientation);
// Each is given the size of the image that its area is in.
PixelRect uprightArea(const PixelRect& stored, PixelSize size, Orientation orientation);
PixelRect storedArea(const PixelRect& upright, PixelSize size, Orientation orientation);
StraightImage turnUpright(StraightImage stored, Orientation orientation);

}  // namespace offstage::renderer
