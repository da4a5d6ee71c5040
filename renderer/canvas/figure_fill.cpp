#include "renderer/canvas/figure_fill.hpp"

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

void fillStamp(Easel& easel, const Material& material, const PlacedStamp& placed, int x, int y,
               const Clip& clip) {
  for (size_t i = 0; i < placed.slots.size(); ++i) {
    const TextureSlot& slot = placed.slots[i];
    const PixelRect bounds = placed.stamp->pieces[i].bounds.moved(x, y);
    const Float4 map = float4(1, 1, slot.x - bounds.left, slot.y - bounds.top);
    easel.recorder.fill(withMask(material, slot.texture, map), bounds, clip);
  }
  for (const PixelRect& solid : placed.stamp->solid) {
    easel.recorder.fill(material, solid.moved(x, y), clip);
  }
}

void fillFigure(Easel& easel, const Material& material, const Figure& figure, const Clip& clip) {
  const PixelRect whole = roundOut(deviceBounds(figure));
  const PixelRect visible = whole.intersected(roundOut(clip.rect));
  if (visible.empty()) return;
  // Measured from its own corner, a figure repeated at whole-pixel steps is one stamp.
  const PixelRect window{0, 0, visible.width(), visible.height()};
  Figure moved = figure;
  moved.toDevice.e -= visible.left;
  moved.toDevice.f -= visible.top;
  const Digest key =
      digestOf("figure", digestOfVector(figure.path.verbs), digestOfVector(figure.path.points),
               moved.toDevice, figure.fillRule, digestOfPen(figure.pen), window);
  checkTextureBytes(sizeOf(window).area(), easel.limits);
  const PlacedStamp& placed =
      easel.stock.stamp(key, rasterWork(moved, window), [&] { return makeStamp(moved, window); });
  fillStamp(easel, material, placed, visible.left, visible.top, clip);
}

}  // namespace offstage::renderer
