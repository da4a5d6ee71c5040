#include "renderer/record/sprite_outline.hpp"

#include "renderer/record/polygon.hpp"

namespace offstage::renderer {
namespace {

// Half a texel, and a little for the rasteriser's rounding.
constexpr double kFilterReach = 0.52;

// Costs are in pixels shaded. llvmpipe shades whole 4x4 blocks, and finds those of a rectangle
// with no work. A turned quad is two triangles, whose blocks it must search for and shade twice
// along the diagonal.
double costOfUpright(const Rect& bounds) { return (bounds.width() + 3) * (bounds.height() + 3); }

double costOfTurned(const std::array<Vec2, 4>& quad) {
  const double sides = (quad[1] - quad[0]).length() + (quad[2] - quad[1]).length();
  return 1.25 * areaOf(quad) + 9 * sides + 150;
}

// Of points from the top down, the chain that bulges furthest to one side: -1 is left.
std::vector<Vec2> convexSide(std::span<const Vec2> points, double side) {
  std::vector<Vec2> chain;
  for (const Vec2 point : points) {
    while (chain.size() >= 2 &&
           side * (chain.back() - chain[chain.size() - 2]).cross(point - chain.back()) <= 0) {
      chain.pop_back();
    }
    chain.push_back(point);
  }
  return chain;
}

std::vector<Vec2> hullOfRows(std::span<const PixelRect> rows) {
  std::vector<Vec2> hull;
  for (const double side : {-1.0, 1.0}) {
    std::vector<Vec2> corners;
    for (const PixelRect& row : rows) {
      const Rect reach = toRect(row).inflated(kFilterReach);
      const double x = side < 0 ? reach.left : reach.right;
      corners.insert(corners.end(), {{x, reach.top}, {x, reach.bottom}});
    }
    std::ranges::sort(corners, {}, &Vec2::y);
    const std::vector<Vec2> chain = convexSide(corners, side);
    hull.insert(hull.end(), chain.begin(), chain.end());
  }
  return hull;
}

Rect boundsUnder(const Affine& transform, std::span<const Vec2> points) {
  using Pair = double __attribute__((vector_size(16)));
  const auto apply = [&](Vec2 point) {
    return Pair{transform.a, transform.b} * point.x + Pair{transform.c, transform.d} * point.y +
           Pair{transform.e, transform.f};
  };
  Pair low = apply(points.front());
  Pair high = low;
  for (const Vec2 point : points) {
    const Pair moved = apply(point);
    low = moved < low ? moved : low;
    high = high < moved ? moved : high;
  }
  return {low[0], low[1], high[0], high[1]};
}

}  // namespace

SpriteOutline::SpriteOutline(std::span<const PixelRect> rows)
    : hull_(hullOfRows(rows)), bounds_(boundsOf(hull_)) {}

void SpriteOutline::fill(Recorder& recorder, const Material& material, const Affine& toDevice,
                         const Clip& clip) const {
  OFFSTAGE_ASSERT(!hull_.empty());
  const std::array<Vec2, 4> turned = cornersOf(bounds_, toDevice);
  const Rect upright = boundsUnder(toDevice, hull_);
  if (costOfTurned(turned) < costOfUpright(upright)) return recorder.fill(material, turned, clip);
  // Only pixels whose centres lie inside.
  recorder.fill(material, roundIn(upright.inflated(0.5)), clip);
}

}  // namespace offstage::renderer
