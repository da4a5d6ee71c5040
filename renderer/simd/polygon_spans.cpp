#include "renderer/simd/polygon_spans.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace offstage::renderer {
namespace {

// Moved so that pixels have their centres at whole numbers.
Vec2 snapped(const Point& point) {
  return {std::rint((point.x - 0.5) * 256) / 256, std::rint((point.y - 0.5) * 256) / 256};
}

// The first whole number that is not below `value`, kept from `low` to `high`.
int firstFrom(double value, int low, int high) {
  const double inside = std::clamp<double>(value, low, high);
  const auto towardsZero = static_cast<int>(inside);
  return towardsZero < inside ? towardsZero + 1 : towardsZero;
}

}  // namespace

void findSpans(std::span<const Point> polygon, const PixelRect& area, std::vector<RowSpan>& spans) {
  spans.assign(area.height(), {area.right, area.left});
  Vec2 last = snapped(polygon.back());
  for (const Point& point : polygon) {
    Vec2 top = std::exchange(last, snapped(point));
    Vec2 bottom = last;
    // Two polygons that share an edge then get the same crossings.
    if (bottom.y < top.y) std::swap(top, bottom);
    const int end = firstFrom(bottom.y, area.top, area.bottom);
    for (int y = firstFrom(top.y, area.top, area.bottom); y < end; ++y) {
      const double crossing = top.x + (y - top.y) * (bottom.x - top.x) / (bottom.y - top.y);
      const int x = firstFrom(crossing, area.left, area.right);
      RowSpan& span = spans[y - area.top];
      span = {std::min(span.left, x), std::max(span.right, x)};
    }
  }
}

}  // namespace offstage::renderer
