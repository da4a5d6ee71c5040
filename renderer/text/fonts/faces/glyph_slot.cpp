#include "renderer/text/fonts/faces/glyph_slot.hpp"

#include <freetype/ftoutln.h>

#include <algorithm>

namespace offstage::renderer {

protocol::Path toPath(FT_Outline& outline) {
  static constexpr auto kPoint = [](const FT_Vector* point) {
    return Vec2{1.0 * point->x, -1.0 * point->y} * (1.0 / kOutlineUnitsPerEm);
  };
  static constexpr FT_Outline_Funcs kSteps{
      .move_to =
          [](const FT_Vector* to, void* user) {
            protocol::Path& path = *static_cast<protocol::Path*>(user);
            if (!path.verbs.empty()) path.close();
            path.moveTo(kPoint(to));
            return 0;
          },
      .line_to =
          [](const FT_Vector* to, void* user) {
            static_cast<protocol::Path*>(user)->lineTo(kPoint(to));
            return 0;
          },
      .conic_to =
          [](const FT_Vector* control, const FT_Vector* to, void* user) {
            protocol::Path& path = *static_cast<protocol::Path*>(user);
            const Vec2 pull = kPoint(control) * (2.0 / 3);
            path.cubicTo(path.points.back() * (1.0 / 3) + pull, kPoint(to) * (1.0 / 3) + pull,
                         kPoint(to));
            return 0;
          },
      .cubic_to =
          [](const FT_Vector* first, const FT_Vector* second, const FT_Vector* to, void* user) {
            static_cast<protocol::Path*>(user)->cubicTo(kPoint(first), kPoint(second), kPoint(to));
            return 0;
          }};
  protocol::Path path;
  FT_Outline_Decompose(&outline, &kSteps, &path);
  if (!path.verbs.empty()) path.close();
  return path;
}

Rect bitmapBox(const FT_GlyphSlotRec& slot) {
  return atFontSize(
      Rect::fromSize(slot.bitmap_left, -slot.bitmap_top, slot.bitmap.width, slot.bitmap.rows),
      1.0 / std::max<int>(1, slot.face->size->metrics.y_ppem));
}

PremultipliedImage fromBgra(const FT_GlyphSlotRec& slot, const PixelRect& frame) {
  PremultipliedImage image(sizeOf(frame));
  const FT_Bitmap& bitmap = slot.bitmap;
  const auto place =
      PixelRect::fromSize(slot.bitmap_left, -slot.bitmap_top, bitmap.width, bitmap.rows);
  const PixelRect shown = place.intersected(frame);
  for (int y = shown.top; y < shown.bottom; ++y) {
    for (int x = shown.left; x < shown.right; ++x) {
      uint8_t* pixel = image.at(x - frame.left, y - frame.top);
      std::copy_n(bitmap.buffer + (y - place.top) * bitmap.pitch + 4 * (x - place.left), 4, pixel);
      std::swap(pixel[0], pixel[2]);
    }
  }
  return image;
}

}  // namespace offstage::renderer
