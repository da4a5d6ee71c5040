#pragma once

#include <optional>
#include <string_view>

#include "renderer/image/bitmap.hpp"
#include "renderer/image/ops/orientation.hpp"

namespace offstage::renderer {

struct ImageHeader {
  // After orientation.
  PixelSize size() const { return uprightSize(storedSize, orientation); }
  // The limit on pixels applies to this.
  PixelSize largestSize() const {
    return codedSize.area() > storedSize.area() ? codedSize : size();
  }
  // A shrunk size is rounded up.
  PixelSize storedSizeAt(int shrink) const {
    return {(storedSize.width + shrink - 1) / shrink, (storedSize.height + shrink - 1) / shrink};
  }
  PixelSize sizeAt(int shrink) const { return uprightSize(storedSizeAt(shrink), orientation); }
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
  int largestShrink = 1;    // The decoder can divide the size by any power of two up to this.
  bool hasAlpha = false;    // The file allows transparency, even if no pixel uses it.
  double workPerPixel = 3;  // To decode it, in WorkMeter units.
  PixelSize codedSize;      // Of its tiles, which may hold more pixels than it shows.
  // It can also divide by this, but so roughly that a filter must then shrink the result further.
  int largestBox = 1;
};

// What to decode of a file. Its pixels are the same in every part with the same `shrink`.
struct ImagePart {
  // `shrunk` is the size of the whole image at this `shrink`.
  PixelRect areaIn(PixelSize shrunk) const {
    return area.value_or(PixelRect{0, 0, shrunk.width, shrunk.height});
  }

  int shrink = 1;                 // Each pixel stands for this many each way.
  std::optional<PixelRect> area;  // In the shrunk image. Absent: all of it.
  // Set this only if lacksLastBytes() holds and the user is told. Such a file is otherwise refused.
  bool makesUpEnd = false;
  // Leaves the colour profile of an RGB PNG, JPEG or WebP unapplied, as a normal map needs.
  bool keepsValues = false;
};

// A decoder is a pair of functions and a row in input/formats.cpp. The second is called only once
// the header's size has passed the limits. Its part's area and the sRGB pixels that it returns are
// in the stored orientation. It may leave the data after that area unread.
// The libraries report errors through callbacks, from which we throw.

ImageHeader readPngHeader(std::string_view file);
StraightImage decodePng(std::string_view file, const ImagePart& part = {});

ImageHeader readJpegHeader(std::string_view file);
StraightImage decodeJpeg(std::string_view file, const ImagePart& part);
bool jpegLacksLastBytes(std::string_view file);

ImageHeader readWebpHeader(std::string_view file);
StraightImage decodeWebp(std::string_view file, const ImagePart& part);

ImageHeader readGifHeader(std::string_view file);
StraightImage decodeGif(std::string_view file, const ImagePart& part);

// HEIC and AVIF, which differ only in the codec of their tiles.
ImageHeader readHeifHeader(std::string_view file);
StraightImage decodeHeif(std::string_view file, const ImagePart& part);

ImageHeader readTiffHeader(std::string_view file);
StraightImage decodeTiff(std::string_view file, const ImagePart& part);

ImageHeader readBmpHeader(std::string_view file);
StraightImage decodeBmp(std::string_view file, const ImagePart& part);

}  // namespace offstage::renderer
