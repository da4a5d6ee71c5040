#include "renderer/fills/figure_fill.hpp"

namespace offstage::renderer {
namespace {

constexpr double kLargestUnalignedFigure = 64 * 64;

}  // namespace

Digest digestOfPen(const protocol::Pen* pen) {
  if (pen == nullptr) return {};
  return digestOf(pen->width, pen->cap, pen->join, pen->miterLimit, digestOfVector(pen->dash));
}

Material withMask(Material material, TextureId mask, const Float4& map) {
  material.state.program.coverage = Coverage::Masked;
  material.state.mask = mask;
  material.shortcuts.covered = false;
  material.add(map);
  return material;
}

void fillMask(PaintContext& context, const Material& material, const PlacedMask& placed, int x,
              int y, const Clip& clip) {
  const TextureSlot& slot = placed.slot;
  for (const CoverageMask::Piece& piece : placed.coverage->pieces) {
    const PixelRect bounds = piece.bounds.moved(x, y);
    const Float4 map = float4(1, 1, slot.x + piece.x - bounds.left, slot.y + piece.y - bounds.top);
    context.recorder.fill(withMask(material, slot.texture, map), bounds, clip);
  }
  for (const PixelRect& solid : placed.coverage->solid) {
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
      key, rasterWork(moved, window), [&] { return context.coverage.make(moved, window); });
  fillMask(context, material, placed, x, y, clip);
}

}  // namespace offstage::renderer
