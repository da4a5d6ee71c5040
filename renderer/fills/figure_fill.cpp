#include "renderer/fills/figure_fill.hpp"

namespace offstage::renderer {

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
  for (size_t i = 0; i < placed.slots.size(); ++i) {
    const TextureSlot& slot = placed.slots[i];
    const PixelRect bounds = placed.coverage->pieces[i].bounds.moved(x, y);
    const Float4 map = float4(1, 1, slot.x - bounds.left, slot.y - bounds.top);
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
  // Measured from its own corner, a figure repeated at whole-pixel steps needs only one mask.
  const PixelRect window{0, 0, visible.width(), visible.height()};
  Figure moved = figure;
  moved.toDevice.e -= visible.left;
  moved.toDevice.f -= visible.top;
  const Digest key =
      digestOf("figure", digestOfVector(figure.path.verbs), digestOfVector(figure.path.points),
               moved.toDevice, figure.fillRule, digestOfPen(figure.pen), window);
  checkTextureBytes(sizeOf(window).area(), context.limits);
  const PlacedMask& placed = context.atlas.mask(key, rasterWork(moved, window),
                                                [&] { return makeCoverageMask(moved, window); });
  fillMask(context, material, placed, visible.left, visible.top, clip);
}

}  // namespace offstage::renderer
