#include "renderer/effects/layer.hpp"

#include "renderer/effects/blur/blur.hpp"
#include "renderer/effects/clamped_blur.hpp"
#include "renderer/record/surface.hpp"

namespace offstage::renderer {

// The tint's colour is applied inside the layer, so that a node with `"cascade": false` can keep it
// from its children. Under a colour filter it is applied outside, after the filter.
TextureId paintOffscreen(PaintContext& context, const PixelRect& region, int border,
                         const View& view, const PaintStep& paint) {
  const Color& tint = view.colorFilter != nullptr ? kWhite : view.tint;
  context.recorder.beginPainting(region);
  paint({.transform = view.transform,
         .clip = {toRect(region)},
         .tint = {tint.r, tint.g, tint.b, 1},
         .yUp = view.yUp});
  return context.recorder.endPainting(border);
}

View viewOfComposite(View view) {
  if (view.colorFilter == nullptr) view.tint = kWhite.faded(view.tint.a);
  return view;
}

void paintLayer(PaintContext& context, const protocol::LayerEffects& effects, const View& view,
                const PaintStep& paint) {
  if (view.silhouette) return paint(view);
  if (effects.shadow && (!compositesPlainly(view) || clampsColors(view))) {
    // Otherwise the shadow would show through what casts it.
    return paintLayer(context, {}, view,
                      [&](const View& inner) { paintLayer(context, effects, inner, paint); });
  }
  const double sigma = sigmaOf(effects.blur, view.transform, context.limits);
  if (effects.edges == protocol::Edges::Clamp && sigma > 0 && view.transform.invertible()) {
    const auto blurred = [&](const View& inner) { paintClampedBlur(context, sigma, inner, paint); };
    if (!effects.shadow) return blurred(view);
    return paintLayer(context, {.shadow = effects.shadow}, view, blurred);
  }
  const protocol::Shadow shadow = effects.shadow.value_or(protocol::Shadow{});
  // The shadow is cast by the blurred layer, and two Gaussians add their variances.
  const double shadowSigma =
      std::hypot(sigma, sigmaOf(shadow.blur, view.transform, context.limits));
  const Vec2 offset = view.transform.applyToVector(shadow.offset);

  // Everything that can reach the clip, directly or by its shadow.
  const Rect& visible = view.clip.rect;
  Rect needed = visible.inflated(blurReach(sigma));
  if (effects.shadow) {
    needed =
        needed.united(visible.moved(-offset.x, -offset.y).inflated(blurReach(shadowSigma) + 1));
  }
  const PixelRect region = visible.empty() ? PixelRect{} : roundOut(needed);
  const int border = sigma > 0 || effects.shadow ? 1 : 0;
  const TextureId content = paintOffscreen(context, region, border, view, paint);
  if (content == kNoTexture) return;

  const Surface source =
      shrinkPainting(context, content, region, scaleForBlur(sigma), Original::Dropped);
  if (effects.shadow) {
    const Surface caster =
        source.scale > 1
            ? source
            : shrinkPainting(context, content, region, scaleForBlur(shadowSigma), Original::Kept);
    Material material(shadow.color, view);
    material.state.program.channels = Channels::Alpha;
    fillSurface(context, material,
                blur(context, caster, shadowSigma, BlurEdge::Transparent,
                     visible.moved(-offset.x, -offset.y)),
                offset, view.clip);
  }
  fillSurface(context, {kWhite, viewOfComposite(view)},
              blur(context, source, sigma, BlurEdge::Transparent, visible), {}, view.clip);
}

}  // namespace offstage::renderer
