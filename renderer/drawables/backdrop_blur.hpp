#pragma once

#include "renderer/drawables/painter.hpp"
#include "renderer/effects/blur.hpp"
#include "renderer/fills/box_fill.hpp"

namespace offstage::renderer {

template <>
class Painter<protocol::BackdropBlur> {
 public:
  static constexpr Traits kTraits{Sizing::AnyBox, Snap::Origin, BoxCorners::Rounded,
                                  Drawn::OverBackdrop};

  Painter(const protocol::BackdropBlur& fields, const MeasureInput& input)
      : fields_(fields), size_(input.givenSize()) {}

  Size size() const { return size_; }
  Ink ink(const View& /*view*/) const { return {toRect(size_)}; }
  void warn(WarningLog& /*warnings*/, Place /*place*/, const View& /*view*/) const {}

  // Replaces what the current target holds under the box with a blurred copy of it.
  void paint(PaintContext& context, const View& view) const {
    const Box box = boxOf(toRect(size_), fields_.radii, view);
    if (view.silhouette) return fillBox(context, {kWhite, view}, box, view);
    Recorder& recorder = context.recorder;
    const double sigma = sigmaOf(fields_.blur, view.transform, context.limits);
    const Rect shown = view.transform.boundsOf(box.rect).intersected(view.clip.rect);
    const PixelRect read =
        roundOut(shown.inflated(blurReach(sigma))).intersected(recorder.region());
    if (sigma == 0 || read.empty()) return;
    context.work.charge(read.area(), "blurring");
    const TextureId backdrop = recorder.addTexture({read, Backdrop{recorder.target()}});
    const Surface blurred = blur(context, {backdrop}, sigma, BlurEdge::Extend, shown.inflated(1));
    if (blurred.texture == kNoTexture) return;

    fillBox(context, eraserFor(blurred, view), box, view);
    recorder.extendReach(read);

    Material copy(kWhite, view);
    if (view.blend == protocol::Blend::Normal) copy.state.compositing = Compositing::Add;
    addSurface(context, copy, blurred);
    fillBox(context, copy, box, view);
  }

 private:
  // Drawing the copy over the original would add up their alphas, so the original makes way first.
  // Under a blend mode it stays, to be blended with.
  static Material eraserFor(const Surface& blurred, const View& view) {
    Material eraser(Color{0, 0, 0, view.blend == protocol::Blend::Normal ? view.tint.a : 0});
    eraser.state.compositing = Compositing::Erase;
    // Not sampled: as an input, it is made before anything is erased.
    eraser.state.image = blurred.texture;
    eraser.shortcuts.opaque = false;
    return eraser;
  }

  const protocol::BackdropBlur& fields_;
  Size size_;
};

}  // namespace offstage::renderer
