#pragma once

#include <vector>

#include "renderer/image/bitmap.hpp"

namespace offstage::renderer {

// The ever smaller copies of an image, down to one pixel. Each side is half of the one before,
// rounded down, as GL wants them.
struct Mipmaps {
  std::vector<StraightImage> levels;  // Without the image itself.

  size_t byteSize() const {
    size_t bytes = 0;
    for (const StraightImage& level : levels) bytes += level.byteSize();
    return bytes;
  }
};

// A pixel is the mean of the area that it covers in the level before: in linear light for the
// colours, if they are `srgb`, and with alpha as a channel of its own. The arithmetic is in
// integers, so every processor gives the same bytes.
Mipmaps makeMipmaps(const StraightImage& image, bool srgb = true);

// Filtering must not mix in the colour of texels that cannot be seen. GL decodes sRGB before it
// filters, so the product is taken in linear light.
StraightImage premultipliedInLinearLight(StraightImage image);

}  // namespace offstage::renderer
