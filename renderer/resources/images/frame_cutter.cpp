#include "renderer/resources/images/frame_cutter.hpp"

#include <cstring>

#include "protocol/base/assert.hpp"
#include "renderer/path/rasterizer.hpp"

namespace offstage::renderer {
namespace {

// All are wound one way, so that overlapping triangles do not cancel.
protocol::Path outlineOfFrame(const AtlasFrame& frame) {
  protocol::Path path;
  for (size_t i = 0; i < frame.triangles.size(); i += 3) {
    const Vec2* corners = &frame.triangles[i];
    const bool clockwise = (corners[1] - corners[0]).cross(corners[2] - corners[0]) > 0;
    path.moveTo(corners[0]);
    path.lineTo(corners[clockwise ? 1 : 2]);
    path.lineTo(corners[clockwise ? 2 : 1]);
    path.close();
  }
  return path;
}

}  // namespace

template <PixelFormat Format>
Bitmap<Format> cutFrame(const Bitmap<Format>& page, const AtlasFrame& frame,
                        const PixelRect& window) {
  Bitmap<Format> picture(sizeOf(window));
  const PixelRect kept = frame.kept.intersected(window);
  if (kept.empty()) return picture;
  const bool polygon = !frame.triangles.empty();
  const Mask inside = polygon ? rasterize({outlineOfFrame(frame)}, kept) : Mask();
  const Affine toPage = frame.toPage();
  OFFSTAGE_ASSERT(toRect(page.size()).contains(toPage.boundsOf(toRect(kept))));
  for (int y = kept.top; y < kept.bottom; ++y) {
    for (int x = kept.left; x < kept.right; ++x) {
      // A pixel belongs to one frame, so it is taken or left whole.
      if (polygon && *inside.at(x - kept.left, y - kept.top) < 128) continue;
      const Vec2 from = toPage.apply({x + 0.5, y + 0.5});
      std::memcpy(picture.at(x - window.left, y - window.top),
                  page.at(static_cast<int>(from.x), static_cast<int>(from.y)), 4);
    }
  }
  return picture;
}

template PremultipliedImage cutFrame(const PremultipliedImage&, const AtlasFrame&,
                                     const PixelRect&);
template StraightImage cutFrame(const StraightImage&, const AtlasFrame&, const PixelRect&);

double polygonWork(const AtlasFrame& frame) {
  return frame.triangles.empty() ? 0 : rasterWork({outlineOfFrame(frame)}, frame.kept);
}

}  // namespace offstage::renderer
