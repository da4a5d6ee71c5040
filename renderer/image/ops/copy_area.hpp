#pragma once

#include <cstring>

#include "protocol/base/assert.hpp"
#include "renderer/image/bitmap.hpp"

namespace offstage::renderer {

template <PixelFormat Format>
Bitmap<Format> copyOfArea(const Bitmap<Format>& image, const PixelRect& area) {
  OFFSTAGE_ASSERT(image.bounds().contains(area));
  Bitmap<Format> copy(sizeOf(area));
  for (int y = 0; y < copy.height; ++y) {
    std::memcpy(copy.row(y), image.at(area.left, area.top + y), copy.stride());
  }
  return copy;
}

// Copies nothing if the area is all of the image.
template <PixelFormat Format>
Bitmap<Format> croppedTo(Bitmap<Format> image, const PixelRect& area) {
  if (area == image.bounds()) return image;
  return copyOfArea(image, area);
}

}  // namespace offstage::renderer
