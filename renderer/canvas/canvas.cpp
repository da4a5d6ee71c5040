#include "renderer/canvas/canvas.hpp"

#include <fmt/core.h>

#include "renderer/canvas/brush.hpp"

namespace offstage {
namespace {

constexpr double kLargestQuietEnlargement = 2;

// Contains all that the drawable paints, in local space.
Rect inkOf(const Measured& measured, const View& view) {
  if (const auto* shape = std::get_if<Shape>(&measured.content)) {
    return withShadow(shape->bounds.inflated(strokeReach(*shape->style)), shape->style->shadow);
  }
  if (const auto* image = std::get_if<LoadedImage>(&measured.content)) {
    return withShadow(toRect(measured.size), image->fields->shadow);
  }
  if (const auto* text = std::get_if<SetText>(&measured.content)) return inkOf(*text, view);
  return {};
}

void paintContent(Easel& easel, const Measured& measured, const View& view) {
  if (const auto* shape = std::get_if<Shape>(&measured.content)) {
    paintShape(easel, *shape, measured.size, view);
  } else if (const auto* image = std::get_if<LoadedImage>(&measured.content)) {
    blame(measured.drawable->json, "src", [&] { paintImage(easel, *image, measured.size, view); });
  } else if (const auto* text = std::get_if<SetText>(&measured.content)) {
    paintText(easel, *text, view);
  }
}

}  // namespace

void Canvas::paintBackground(const Paint& paint, const Owner& owner, Size logical,
                             const View& view) {
  Recorder& recorder = easel_.recorder;
  if (const auto* color = std::get_if<Color>(&paint)) {
    std::get<Painting>(recorder.frame().textures[kFrameTexture].content).clear =
        premultiplied(*color);
    return;
  }
  recorder.setOwner(owner);
  recorder.fill(materialOf(easel_, paint, logical, view), recorder.region(), view.clip);
}

void Canvas::warnAbout(const Measured& measured, const View& view) {
  const Json* json = measured.drawable->json;
  if (const auto* shape = std::get_if<Shape>(&measured.content)) {
    if (shape->style->fill || shape->style->stroke || view.silhouette) return;
    warnings_.add(WarningCode::NothingToDraw, "the shape has neither a fill nor a stroke", json);
  } else if (const auto* image = std::get_if<LoadedImage>(&measured.content)) {
    const double factor = enlargement(*image, measured.size, view);
    if (factor <= kLargestQuietEnlargement + 1e-6 || image->fields->sampling != Sampling::Smooth) {
      return;
    }
    warnings_.add(WarningCode::ImageEnlarged,
                  fmt::format("the image is enlarged {:.3g} times, and will look soft", factor),
                  json);
  } else if (const auto* text = std::get_if<SetText>(&measured.content)) {
    for (const Warning& warning : text->layout.warnings) {
      warnings_.add(warning.code, warning.detail, json);
    }
  }
}

void Canvas::paint(const Measured& measured, const View& view) {
  warnAbout(measured, view);
  const Rect ink = inkOf(measured, view);
  if (ink.empty() || !view.transform.invertible()) return;
  // Anti-aliasing and snapped baselines reach a little further than the geometry.
  const double margin = std::holds_alternative<SetText>(measured.content) ? 1 : 0;
  if (!view.transform.boundsOf(ink).inflated(margin).overlaps(view.clip.rect)) {
    ++culled_;
    return;
  }
  if (view.tint.a == 0 && !view.silhouette) return;
  const Drawable& drawable = *measured.drawable;
  easel_.recorder.setOwner({drawable.json, drawable.id});
  blame(drawable.json, "", [&] { paintContent(easel_, measured, view); });
}

Painter Canvas::restoringOwner(const Owner& owner, const Painter& paint) {
  return [this, &owner, &paint](const View& inner) {
    paint(inner);
    easel_.recorder.setOwner(owner);
  };
}

Clip Canvas::clip(const ClipShape& shape, const Owner& owner, const View& view) {
  easel_.recorder.setOwner(owner);
  return blame(owner.json, "clip", [&] { return clipToShape(easel_, shape, view); });
}

Clip Canvas::clip(const StencilClip& stencil, const Owner& owner, const View& view,
                  const Painter& paint) {
  return blame(owner.json, "clip",
               [&] { return clipToStencil(easel_, stencil, view, restoringOwner(owner, paint)); });
}

void Canvas::layer(const LayerEffects& effects, const Owner& owner, const View& view,
                   const Painter& paint) {
  blame(owner.json, "layer",
        [&] { paintLayer(easel_, effects, view, restoringOwner(owner, paint)); });
}

void Canvas::group(const std::function<void()>& paint) {
  easel_.recorder.beginGroup();
  paint();
  easel_.recorder.endGroup();
}

Recording Canvas::finish() {
  return {std::move(easel_.recorder.frame()), warnings_.take(), nodes_, culled_};
}

}  // namespace offstage
