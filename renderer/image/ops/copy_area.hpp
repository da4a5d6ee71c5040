#pragma once

#include <cstring>

#include "protocol/base/assert.hpp"
#include "renderer/image/bitmap.hpp"

namespace offstage::renderer {

// Puts the area's top left corner at `x`, `y`.
template <PixelFormat Format>
void copyArea(const Bitmap<Format>& from, const PixelRect& area, Bitmap<Format>& to, int x, int y) {
  OFFSTAGE_ASSERT(from.bounds().contains(area) && area.width() >= 0);
  OFFSTAGE_ASSERT(to.bounds().contains(area.moved(x - area.left, y - area.top)));
  const size_t bytes = static_cast<size_t>(area.width()) * from.kChannels;
  for (int row = 0; row < area.height(); ++row) {
    std::memcpy(to.at(x, y + row), from.at(area.left, area.top + row), bytes);
  }
}

template <PixelFormat Format>
Bitmap<Format> copyOfArea(const Bitmap<Format>& image, const PixelRect& area) {
  Bitmap<Format> copy(sizeOf(area));
  copyArea(image, area, copy, 0, 0);
  return copy;
}

// Copies nothing if the area is all of the image.
template <PixelFormat Format>
Bitmap<Format> croppedTo(Bitmap<Format> image, const PixelRect& area) {
  if (area == image.bounds()) return image;
  return copyOfArea(image, area);
}

}  // namespace offstage::renderer
