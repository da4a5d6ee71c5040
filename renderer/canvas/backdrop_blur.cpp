#include "renderer/canvas/backdrop_blur.hpp"

#include "renderer/canvas/blur.hpp"
#include "renderer/canvas/box_fill.hpp"

namespace offstage::renderer {
namespace {

// Drawing the copy over the original would add up their alphas, so the original makes way first.
// Under a blend mode it stays, to be blended with.
Material eraserFor(const Surface& blurred, const View& view) {
  Material eraser(Color{0, 0, 0, view.blend == protocol::Blend::Normal ? view.tint.a : 0});
  eraser.state.compositing = Compositing::Erase;
  // Not sampled: as an input, it is made before anything is erased.
  eraser.state.image = blurred.texture;
  eraser.shortcuts.opaque = false;
  return eraser;
}

}  // namespace

void paintBackdropBlur(Easel& easel, const protocol::BackdropBlur& fields, Size size,
                       const View& view) {
  const Box box = boxOf(toRect(size), fields.radii, view);
  if (view.silhouette) return fillBox(easel, {kWhite, view}, box, view);
  Recorder& recorder = easel.recorder;
  const double sigma = sigmaOf(fields.blur, view.transform, easel.limits);
  const Rect shown = view.transform.boundsOf(box.rect).intersected(view.clip.rect);
  const PixelRect read = roundOut(shown.inflated(blurReach(sigma))).intersected(recorder.region());
  if (sigma == 0 || read.empty()) return;
  easel.work.charge(read.area(), "blurring");
  const TextureId backdrop = recorder.addTexture({read, Backdrop{recorder.target()}});
  const Surface blurred = blur(easel, backdrop, sigma, BlurEdge::Extend);

  fillBox(easel, eraserFor(blurred, view), box, view);
  recorder.extendReach(read);

  Material copy(kWhite, view);
  if (view.blend == protocol::Blend::Normal) copy.state.compositing = Compositing::Add;
  addSurface(easel, copy, blurred);
  fillBox(easel, copy, box, view);
}

}  // namespace offstage::renderer
