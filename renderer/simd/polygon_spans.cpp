#include "renderer/simd/polygon_spans.hpp"

#include <algorithm>
#include <utility>

#include "renderer/support/confined.hpp"

namespace offstage::renderer {
namespace {

// Moved so that pixels have their centres at whole numbers.
Vec2 fromCenters(const Point& point) { return {point.x - 0.5, point.y - 0.5}; }

}  // namespace

void findSpans(std::span<const Point> polygon, const PixelRect& area, std::vector<RowSpan>& spans) {
  spans.assign(area.height(), {area.right, area.left});
  Vec2 last = fromCenters(polygon.back());
  for (const Point& point : polygon) {
    Vec2 top = std::exchange(last, fromCenters(point));
    Vec2 bottom = last;
    // Two polygons that share an edge then get the same crossings.
    if (bottom.y < top.y) std::swap(top, bottom);
    const int end = confinedCeil(bottom.y, area.top, area.bottom);
    for (int y = confinedCeil(top.y, area.top, area.bottom); y < end; ++y) {
      const double crossing = top.x + (y - top.y) * (bottom.x - top.x) / (bottom.y - top.y);
      const int x = confinedCeil(crossing, area.left, area.right);
      RowSpan& span = spans[y - area.top];
      span = {std::min(span.left, x), std::max(span.right, x)};
    }
  }
}

}  // namespace offstage::renderer
