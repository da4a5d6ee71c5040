#include "renderer/effects/clipping.hpp"

#include "renderer/fills/shapes/figure_fill.hpp"
#include "renderer/path/outline.hpp"
#include "renderer/record/surface.hpp"

namespace offstage::renderer {

// Painting the new mask under the old one intersects the two.
Clip clipToPainting(PaintContext& context, const View& view, const PaintStep& paint) {
  const PixelRect region = roundOut(view.clip.rect);
  context.recorder.beginPainting(region);
  paint({.transform = view.transform, .clip = {toRect(region), view.clip.mask}, .yUp = view.yUp});
  const TextureId mask = context.recorder.endPainting();
  if (mask == kNoTexture) return {};
  return {view.clip.rect.intersected(toRect(context.recorder.frame().textures[mask].bounds)), mask};
}

Rect extentOf(const protocol::ClipShape& shape) {
  return shape.path ? tightBounds(*shape.path) : shape.rect;
}

void fillClipShape(PaintContext& context, const protocol::ClipShape& shape, const View& view) {
  const Material white(kWhite);
  if (!shape.path) return fillBox(context, white, boxOf(shape.rect, shape.radii, view), view);
  fillFigure(context, white, {*shape.path, view.transform, shape.fillRule}, view.clip);
}

Clip clipToShape(PaintContext& context, const protocol::ClipShape& shape, const View& view) {
  if (!view.transform.invertible()) return {};
  const Box box = boxOf(shape.rect, shape.radii, view);
  if (!shape.path && box.largestRadius() == 0 && view.transform.keepsAxes()) {
    const Rect rect = view.transform.boundsOf(box.rect).intersected(view.clip.rect);
    const std::optional<PixelRect> pixels = wholePixels(rect);
    return {pixels ? toRect(*pixels) : rect, view.clip.mask};
  }
  return clipToPainting(context, view,
                        [&](const View& inner) { fillClipShape(context, shape, inner); });
}

Clip clipToStencil(PaintContext& context, const protocol::StencilClip& stencil, const View& view,
                   const PaintStep& paintStencil) {
  // As in cocos2d-x, all of the stencil's geometry counts unless a threshold below 1 is given.
  const double threshold = stencil.alphaThreshold.value_or(1);
  const PixelRect region = roundOut(view.clip.rect);
  context.recorder.beginPainting(region);
  paintStencil({.transform = view.transform,
                .clip = {toRect(region)},
                .yUp = view.yUp,
                .silhouette = threshold >= 1});
  const TextureId drawn = context.recorder.endPainting();

  return clipToPainting(context, view, [&](const View& inner) {
    if (stencil.inverted) context.recorder.fill(Material(kWhite), region, inner.clip);
    if (drawn == kNoTexture) return;
    Material material(Color{static_cast<float>(threshold), 0, 0, 1});
    material.state.program.channels =
        threshold >= 1 ? Channels::Alpha : Channels::AlphaAboveThreshold;
    if (stencil.inverted) material.state.compositing = Compositing::Erase;
    fillSurface(context, material, {drawn}, {},
                stencil.inverted ? Clip{inner.clip.rect} : inner.clip);
  });
}

}  // namespace offstage::renderer
