#include "renderer/effects/layer.hpp"

#include "renderer/effects/blur.hpp"

namespace offstage::renderer {
namespace {

void composite(PaintContext& context, Material material, const Surface& surface, Vec2 offset,
               const Clip& clip) {
  if (surface.texture == kNoTexture) return;
  const PixelRect bounds = addSurface(context, material, surface, offset);
  context.recorder.fill(material, bounds, clip);
}

}  // namespace

void paintLayer(PaintContext& context, const protocol::LayerEffects& effects, const View& view,
                const PaintStep& paint) {
  if (view.silhouette) return paint(view);
  if (effects.shadow && !compositesPlainly(view)) {
    // Otherwise the shadow would show through what casts it.
    return paintLayer(context, {}, view,
                      [&](const View& inner) { paintLayer(context, effects, inner, paint); });
  }
  const double sigma = sigmaOf(effects.blur, view.transform, context.limits);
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
  context.recorder.beginPainting(region);
  // The tint's colour goes inside, where a node can keep it from its children.
  const Color& tint = view.tint;
  paint({.transform = view.transform,
         .clip = {toRect(region)},
         .tint = {tint.r, tint.g, tint.b, 1},
         .yUp = view.yUp});
  const TextureId content = context.recorder.endPainting(sigma > 0 || effects.shadow ? 1 : 0);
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
    composite(context, material,
              blur(context, caster, shadowSigma, BlurEdge::Transparent,
                   visible.moved(-offset.x, -offset.y)),
              offset, view.clip);
  }
  View faded = view;
  faded.tint = kWhite.faded(tint.a);
  composite(context, {kWhite, faded}, blur(context, source, sigma, BlurEdge::Transparent, visible),
            {}, view.clip);
}

}  // namespace offstage::renderer
