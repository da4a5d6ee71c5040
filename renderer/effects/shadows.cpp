#include "renderer/effects/shadows.hpp"

#include <ranges>

#include "renderer/effects/blur/blur.hpp"
#include "renderer/effects/box_shadow.hpp"
#include "renderer/effects/clipping.hpp"
#include "renderer/record/surface.hpp"

namespace offstage::renderer {
namespace {

Rect shadowExtent(const Rect& bounds, const protocol::Shadow& shadow) {
  return bounds.moved(shadow.offset.x, shadow.offset.y)
      .inflated(std::max(shadow.spread, 0.0) + blurReach(shadow.blur / 2));
}

// A drawable that is painted offscreen once, so that its alpha can cast shadows.
class AlphaCaster {
 public:
  AlphaCaster(PaintContext& context, const protocol::Shadows& shadows, const View& view,
              const PaintStep& paint)
      : context_(context), view_(view) {
    // Everything that can reach the clip, directly or by a shadow.
    Rect needed = view.clip.rect;
    for (const protocol::Shadow& shadow : shadows) {
      if (shadow.ofBox) continue;
      needed = needed.united(sourceOf(shadow).inflated(blurReach(sigmaFor(shadow)) + 1));
    }
    if (!view.clip.rect.empty()) region_ = roundOut(needed);
    context.recorder.beginPainting(region_);
    paint({.transform = view.transform,
           .clip = {toRect(region_)},
           .tint = view.tint,
           .yUp = view.yUp,
           .colorFilter = view.colorFilter});
    content_ = context.recorder.endPainting(1);
  }

  void paintShadow(const protocol::Shadow& shadow) const {
    if (content_ == kNoTexture) return;
    const double sigma = sigmaFor(shadow);
    const Surface shrunk =
        shrinkPainting(context_, content_, region_, scaleForBlur(sigma), Original::Kept);
    Material material(shadow.color, view_);
    material.state.program.channels = Channels::Alpha;
    fillSurface(context_, material,
                blur(context_, shrunk, sigma, BlurEdge::Transparent, sourceOf(shadow)),
                view_.transform.applyToVector(shadow.offset), view_.clip);
  }

  void paintContent() const { fillSurface(context_, Material(kWhite), {content_}, {}, view_.clip); }

 private:
  double sigmaFor(const protocol::Shadow& shadow) const {
    return sigmaOf(shadow.blur, view_.transform, context_.limits);
  }

  // The pixels whose shadow falls in the clip.
  Rect sourceOf(const protocol::Shadow& shadow) const {
    const Vec2 offset = view_.transform.applyToVector(shadow.offset);
    return view_.clip.rect.moved(-offset.x, -offset.y);
  }

  PaintContext& context_;
  const View& view_;
  PixelRect region_;
  TextureId content_ = kNoTexture;
};

// The view with its clip narrowed to what lies in `extent` but not in the box.
View outsideOf(PaintContext& context, const Box& box, const Rect& extent, View view) {
  const PixelRect pixels = roundOut(view.transform.boundsOf(extent).inflated(1));
  view.clip.rect = view.clip.rect.intersected(toRect(pixels));
  if (view.clip.rect.empty()) return view;
  protocol::Path path;
  Contour{view.transform.inverse().boundsOf(view.clip.rect.inflated(2)).united(box.rect)}.addTo(
      path);
  Contour::of(box).addTo(path);
  view.clip = clipToShape(context,
                          {.path = std::move(path), .fillRule = protocol::FillRule::EvenOdd}, view);
  return view;
}

// The general way to a box's shadow: `fill` paints its shape, which is then blurred offscreen.
void paintBlurredShape(PaintContext& context, const protocol::Shadow& shadow, const View& view,
                       const std::function<void(const Material&, const View&)>& fill) {
  const auto paint = [&](View inner) {
    inner.transform = inner.transform * Affine::translation(shadow.offset);
    fill({shadow.color, inner}, inner);
  };
  if (shadow.blur == 0) return paint(view);
  paintLayer(context, {.blur = shadow.blur}, view, paint);
}

void paintOuterShadow(PaintContext& context, const protocol::Shadow& shadow, const Box& box,
                      const View& view) {
  const Box shape = Contour::of(box).spread(shadow.spread).asBox().value_or(Box{});
  if (shape.rect.empty() || view.clip.rect.empty()) return;
  if (paintBoxShadow(context, shape, shadow, view)) return;
  paintBlurredShape(context, shadow, view, [&](const Material& material, const View& inner) {
    fillBox(context, material, shape, inner);
  });
}

// The view is already clipped to `inside`.
void paintInsetShadow(PaintContext& context, const protocol::Shadow& shadow, const Contour& inside,
                      const View& view) {
  const Contour hole = inside.spread(-shadow.spread);
  if (hole.rect.empty()) {
    return context.recorder.fill({shadow.color, view}, roundOut(view.clip.rect), view.clip);
  }
  const std::optional<Box> box = hole.asBox();
  if (box && shadow.blur > 0 && paintBoxShadow(context, *box, shadow, view)) return;
  paintBlurredShape(context, shadow, view, [&](const Material& material, const View& inner) {
    const Rect all = inner.transform.inverse().boundsOf(inner.clip.rect.inflated(2));
    fillBetween(context, material, {all.united(hole.rect)}, hole, inner);
  });
}

}  // namespace

Rect withShadows(const Rect& bounds, const protocol::Shadows& shadows) {
  Rect all = bounds;
  for (const protocol::Shadow& shadow : shadows) {
    if (shadow.inset || (bounds.empty() && shadow.spread <= 0)) continue;
    all = all.united(shadowExtent(bounds, shadow));
  }
  return all;
}

void paintWithShadows(PaintContext& context, const protocol::Shadows& shadows,
                      const std::optional<CastingBox>& box, const View& view,
                      const PaintStep& paint) {
  if (view.silhouette || shadows.empty()) return paint(view);
  if (!compositesPlainly(view)) {
    // Otherwise a shadow would show through what casts it.
    return paintLayer(context, {}, view, [&](const View& inner) {
      paintWithShadows(context, shadows, box, inner, paint);
    });
  }
  std::optional<AlphaCaster> caster;
  std::optional<View> outside;
  for (const protocol::Shadow& shadow : std::views::reverse(shadows)) {
    if (shadow.inset) continue;
    if (shadow.ofBox && box) {
      if (!box->opaque && !outside) {
        outside = outsideOf(context, box->box, withShadows(box->box.rect, shadows), view);
      }
      paintOuterShadow(context, shadow, box->box, outside.value_or(view));
    } else if (!box || !box->opaque || !paintBoxShadow(context, box->box, shadow, view)) {
      if (!caster) caster.emplace(context, shadows, view, paint);
      caster->paintShadow(shadow);
    }
  }
  if (!caster) return paint(view);
  caster->paintContent();
}

void paintInsetShadows(PaintContext& context, const protocol::Shadows& shadows,
                       const Contour& inside, const View& view) {
  if (view.silhouette || inside.rect.empty()) return;
  std::optional<View> clipped;
  for (const protocol::Shadow& shadow : std::views::reverse(shadows)) {
    if (!shadow.inset) continue;
    if (shadow.blur == 0 && shadow.offset == Vec2{}) {
      // A plain ring, which needs no clip.
      const double width = std::max(shadow.spread, 0.0);
      fillBetween(context, {shadow.color, view}, inside,
                  inside.inside({width, width, width, width}), view);
      continue;
    }
    if (!clipped) clipped.emplace(view).clip = clipToShape(context, inside.asClip(view), view);
    if (!clipped->clip.rect.empty()) paintInsetShadow(context, shadow, inside, *clipped);
  }
}

}  // namespace offstage::renderer
