#include "renderer/image/ops/orientation.hpp"

#include <libexif/exif-data.h>

#include <array>
#include <cstring>
#include <memory>
#include <string>

#include "protocol/base/assert.hpp"

namespace offstage::renderer {
namespace {

PixelRect withAxesOf(const PixelRect& area, Orientation orientation) {
  return orientation.swapsAxes ? PixelRect{area.top, area.left, area.bottom, area.right} : area;
}

PixelRect flippedIn(const PixelRect& area, PixelSize upright, Orientation orientation) {
  return PixelRect::fromSize(orientation.flipsX ? upright.width - area.right : area.left,
                             orientation.flipsY ? upright.height - area.bottom : area.top,
                             area.width(), area.height());
}

}  // namespace

Orientation orientationOfTag(size_t value) {
  constexpr std::array<Orientation, 8> kByTagValue{{
      {},
      {.flipsX = true},
      {.flipsX = true, .flipsY = true},
      {.flipsY = true},
      {.swapsAxes = true},
      {.swapsAxes = true, .flipsX = true},
      {.swapsAxes = true, .flipsX = true, .flipsY = true},
      {.swapsAxes = true, .flipsY = true},
  }};
  return value >= 1 && value <= kByTagValue.size() ? kByTagValue[value - 1] : Orientation{};
}

Orientation exifOrientation(std::string_view tiff) {
  const std::string block = std::string(kExifPrefix).append(tiff);
  const std::unique_ptr<ExifData, void (*)(ExifData*)> data(
      exif_data_new_from_data(reinterpret_cast<const unsigned char*>(block.data()), block.size()),
      exif_data_unref);
  if (!data) return {};
  const ExifEntry* entry = exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
  if (!entry || entry->format != EXIF_FORMAT_SHORT || entry->size < 2) return {};
  return orientationOfTag(exif_get_short(entry->data, exif_data_get_byte_order(data.get())));
}

PixelSize uprightSize(PixelSize stored, Orientation orientation) {
  return orientation.swapsAxes ? PixelSize{stored.height, stored.width} : stored;
}

PixelRect uprightArea(const PixelRect& stored, PixelSize size, Orientation orientation) {
  return flippedIn(withAxesOf(stored, orientation), uprightSize(size, orientation), orientation);
}

PixelRect storedArea(const PixelRect& upright, PixelSize size, Orientation orientation) {
  return withAxesOf(flippedIn(upright, size, orientation), orientation);
}

StraightImage turnUpright(StraightImage stored, Orientation orientation) {
  if (orientation == Orientation{}) return stored;
  OFFSTAGE_ASSERT(stored.hasAllRows());
  // In strips, so that reading down a column stays within the processor's cache.
  constexpr int kStripWidth = 64;
  StraightImage upright(uprightSize(stored.size(), orientation));
  for (int left = 0; left < upright.width; left += kStripWidth) {
    const int right = std::min(left + kStripWidth, upright.width);
    for (int y = 0; y < upright.height; ++y) {
      const int v = orientation.flipsY ? upright.height - 1 - y : y;
      for (int x = left; x < right; ++x) {
        const int u = orientation.flipsX ? upright.width - 1 - x : x;
        std::memcpy(upright.at(x, y), orientation.swapsAxes ? stored.at(v, u) : stored.at(u, v), 4);
      }
    }
  }
  return upright;
}

}  // namespace offstage::renderer
