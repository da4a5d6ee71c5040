#include "renderer/tilemap/draw/stamp.hpp"

#include "renderer/tilemap/file/map_grid.hpp"

namespace offstage::renderer {

Stamp::Stamp(TilePicture& tile, Affine toMap, const Color& color) : tint(color) {
  const Rect own = toRect(tile.size());
  const Rect farthest = Rect{}.inflated(kFarthestMapPixel);
  const Rect exact = toMap.boundsOf(own);
  if (!toMap.invertible() || !exact.overlaps(farthest) || color.a <= 0) return;
  copies = toMap.keepsAxes() && toMap.axisScales() == Vec2{1, 1};
  if (copies) {
    const auto toWhole = [](double edge) { return std::floor(edge + 0.5) - edge; };
    toMap.e = std::round(toMap.e + toWhole(exact.left));
    toMap.f = std::round(toMap.f + toWhole(exact.top));
  }
  picture = &tile;
  toPicture = toMap.inverse();
  bounds = roundOut(toMap.boundsOf(own).intersected(farthest));
  sharpAlpha = copies;
}

void Stamp::repeatOver(const PixelRect& area) {
  if (picture == nullptr) return;
  repeats = area != bounds;
  bounds = area;
}

void Stamp::computeDigest() {
  if (picture == nullptr) return;
  digest = digestOf(picture->digest(), toPicture, bounds, tint, repeats, sharpAlpha);
}

}  // namespace offstage::renderer
