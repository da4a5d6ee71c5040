#include "renderer/fills/shapes/figure_fill.hpp"

namespace offstage::renderer {
namespace {

constexpr double kLargestUnalignedFigure = 64 * 64;

// Sines may differ in their last bit between processors, so the numbers are rounded.
Digest subjectOf(const Figure& figure) {
  constexpr uint64_t kOdd = 0x9e37'79b9'7f4a'7c15;
  const Affine& map = figure.toDevice;
  uint64_t shape = 0;
  const auto add = [&](double number) { shape = (shape + std::llrint(number * 1024)) * kOdd; };
  for (const double factor : {map.a, map.b, map.c, map.d}) add(factor);
  for (const Vec2 point : figure.path.points) {
    add(point.x - figure.path.points[0].x);
    add(point.y - figure.path.points[0].y);
  }
  return digestOf(shape, figure.fillRule, digestOfPen(figure.pen));
}

}  // namespace

Digest digestOfPen(const protocol::Pen* pen) {
  if (pen == nullptr) return {};
  return digestOf(pen->width, pen->cap, pen->join, pen->miterLimit, digestOfVector(pen->dash));
}

void fillMask(PaintContext& context, const Material& material, const PlacedMask& placed, int x,
              int y, const Clip& clip) {
  context.recorder.fillPieces(material, placed.pieces, x, y, placed.slot, clip);
  for (const PixelRect& solid : placed.solid) {
    context.recorder.fill(material, solid.moved(x, y), clip);
  }
}

void fillFigure(PaintContext& context, const Material& material, const Figure& figure,
                const Clip& clip) {
  const PixelRect whole = roundOut(deviceBounds(figure));
  const PixelRect visible = whole.intersected(roundOut(clip.rect));
  if (visible.empty()) return;
  // Measured from its own corner, a figure repeated at whole-pixel steps needs only one mask. A
  // larger one is measured from a corner of llvmpipe's blocks, which start at the bottom left.
  int x = visible.left;
  int y = visible.top;
  if (visible.area() > kLargestUnalignedFigure) {
    x -= x & (kBlockSide - 1);
    y -= (y - context.recorder.region().bottom) & (kBlockSide - 1);
  }
  const PixelRect window = visible.moved(-x, -y);
  Figure moved = figure;
  moved.toDevice.e -= x;
  moved.toDevice.f -= y;
  const Digest key =
      digestOf("figure", digestOfVector(figure.path.verbs), digestOfVector(figure.path.points),
               moved.toDevice, figure.fillRule, digestOfPen(figure.pen), window);
  checkTextureBytes(sizeOf(window).area(), context.limits);
  const PlacedMask& placed = context.atlas.mask(
      key, rasterWork(moved, window),
      [&]() -> const CoverageMask& { return context.coverage.make(moved, window); },
      [&] { return subjectOf(figure); });
  fillMask(context, material, placed, x, y, clip);
}

}  // namespace offstage::renderer
