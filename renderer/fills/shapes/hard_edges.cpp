#include "renderer/fills/shapes/hard_edges.hpp"

#include "renderer/fills/shapes/box_fill.hpp"
#include "renderer/record/polygon.hpp"

namespace offstage::renderer {
namespace {

// In pixels: more than the shader's rounding errors, and no sum of ordinary positions and scales.
constexpr double kTieBreak = 0.00137;

PixelRect pixelsCenteredIn(const Rect& bounds) {
  const auto first = [](double edge) { return std::ceil(edge - 0.5 - kTieBreak); };
  return roundIn(
      {first(bounds.left), first(bounds.top), first(bounds.right), first(bounds.bottom)});
}

// The shader has three edges, and GL's own would part where a corner meets a neighbour's side. So
// GL splits the rectangle across its middle, and the shader makes the other sides of each half.
void fillTurnedRect(PaintContext& context, const Material& material, const Rect& rect,
                    const View& view) {
  constexpr double kRimPixels = 0.1;
  const Affine inverse = view.transform.inverse();
  const Vec2 rim =
      Vec2{Vec2{inverse.a, inverse.c}.length(), Vec2{inverse.b, inverse.d}.length()} * kRimPixels;
  const std::array<Vec2, 4> corners = cornersOf(rect, view.transform);
  const bool clockwise = view.transform.determinant() > 0;
  const auto side = [&](size_t from, size_t to) {
    return clockwise ? hardEdge(corners[from], corners[to]) : hardEdge(corners[to], corners[from]);
  };
  const auto fillHalf = [&](double top, double bottom, const Float4& end) {
    Material half = material;
    half.state.program.coverage = Coverage::Edges;
    half.shortcuts.covered = false;
    for (const Float4& edge : {side(1, 2), side(3, 0), end}) half.add(edge);
    const Rect area{rect.left - rim.x, top, rect.right + rim.x, bottom};
    context.recorder.fill(half, cornersOf(area, view.transform), view.clip);
  };
  const double middle = (rect.top + rect.bottom) / 2;
  fillHalf(rect.top - rim.y, middle, side(0, 1));
  fillHalf(middle, rect.bottom + rim.y, side(2, 3));
}

}  // namespace

Affine withTiesBroken(const Affine& toTexels) {
  return toTexels * Affine::translation({kTieBreak, kTieBreak});
}

std::array<double, 3> lineAlong(Vec2 from, Vec2 to) {
  constexpr double kFarthestEdge = 1e9;
  const Vec2 along = (to - from) * (1 / (to - from).length());
  return {-along.y, along.x, std::clamp(from.cross(along), -kFarthestEdge, kFarthestEdge)};
}

// Two shapes get exactly opposite lines, so steep that each pixel belongs to one of them alone.
Float4 hardEdge(Vec2 from, Vec2 to) {
  constexpr double kSteep = 0x1p40;
  // Where several edges meet, rounding could give a pixel to none, so vertices avoid pixel centres.
  constexpr Vec2 kOffCenter{0.00731, 0.00457};
  const bool forward = std::pair(from.x, from.y) < std::pair(to.x, to.y);
  if (!forward) std::swap(from, to);
  const auto [a, b, c] = lineAlong(from + kOffCenter, to + kOffCenter);
  const double slope = forward ? kSteep : -kSteep;
  return float4(a * slope, b * slope, c * slope, forward ? 1 : 0);
}

void fillHardRect(PaintContext& context, const Material& material, const Rect& rect,
                  const View& view) {
  if (rect.empty()) return;
  if (!view.transform.keepsAxes()) return fillTurnedRect(context, material, rect, view);
  const PixelRect pixels = pixelsCenteredIn(view.transform.boundsOf(rect));
  context.recorder.fill(withBoundlessBox(material), pixels.intersected(roundOut(view.clip.rect)),
                        view.clip);
}

}  // namespace offstage::renderer
