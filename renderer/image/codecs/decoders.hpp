#pragma once

#include <string_view>

#include "renderer/image/bitmap.hpp"
#include "renderer/image/ops/orientation.hpp"

namespace offstage::renderer {

struct ImageHeader {
  // After orientation.
  PixelSize size() const { return uprightSize(storedSize, orientation); }
  // Maps the image onto what decoding it with this `shrink` gives.
  Affine toShrunk(int shrink) const {
    // Rounding up adds a part of a pixel at the stored image's end, which a flip brings to the
    // start.
    const auto padding = [&](int side) { return 1.0 * ((shrink - side % shrink) % shrink); };
    return Affine::scaling(1.0 / shrink, 1.0 / shrink) *
           Affine::translation({orientation.flipsX ? padding(size().width) : 0,
                                orientation.flipsY ? padding(size().height) : 0});
  }

  PixelSize storedSize;
  Orientation orientation;
  int largestShrink = 1;  // The decoder can divide the size by any power of two up to this.
};

// A decoder is a pair of functions and a row in input/decode.cpp. The second is called only once
// the header's size has passed the limits. It returns sRGB pixels in their stored orientation.
// The libraries report errors through callbacks, from which we throw.

ImageHeader readPngHeader(std::string_view file);
StraightImage decodePng(std::string_view file, int shrink);

ImageHeader readJpegHeader(std::string_view file);
StraightImage decodeJpeg(std::string_view file, int shrink);

ImageHeader readWebpHeader(std::string_view file);
StraightImage decodeWebp(std::string_view file, int shrink);

ImageHeader readGifHeader(std::string_view file);
StraightImage decodeGif(std::string_view file, int shrink);

}  // namespace offstage::renderer
