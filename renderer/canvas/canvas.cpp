#include "renderer/canvas/canvas.hpp"

#include "renderer/canvas/brush.hpp"
#include "renderer/canvas/content_painter.hpp"

namespace offstage::renderer {

void Canvas::paintBackground(const protocol::Paint& paint, const Owner& owner, Size logical,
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

void Canvas::paint(const Measured& measured, const View& view) {
  View seen = view;
  if (onPlane_)
    seen.transform =
        Affine::scaling(1 / kPlaneOversampling, 1 / kPlaneOversampling) * view.transform;
  warnAbout(warnings_, measured, seen);
  const Rect ink = inkOf(measured, view);
  if (ink.empty() || !view.transform.invertible()) return;
  // Anti-aliasing and snapped baselines reach a little further than the geometry.
  const double margin = std::holds_alternative<SetText>(measured.content) ? 1 : 0;
  if (!view.transform.boundsOf(ink).inflated(margin).overlaps(view.clip.rect)) {
    ++culled_;
    return;
  }
  if (view.tint.a == 0 && !view.silhouette) return;
  const protocol::Drawable& drawable = *measured.drawable;
  easel_.recorder.setOwner({drawable.json, drawable.id});
  blame(drawable.json, "", [&] { paintContent(easel_, measured, view); });
}

Painter Canvas::restoringOwner(const Owner& owner, const Painter& paint) {
  return [this, &owner, &paint](const View& inner) {
    paint(inner);
    easel_.recorder.setOwner(owner);
  };
}

Clip Canvas::clip(const protocol::ClipShape& shape, const Owner& owner, const View& view) {
  easel_.recorder.setOwner(owner);
  return blame(owner.json, "clip", [&] { return clipToShape(easel_, shape, view); });
}

Clip Canvas::clip(const protocol::StencilClip& stencil, const Owner& owner, const View& view,
                  const Painter& paint) {
  return blame(owner.json, "clip",
               [&] { return clipToStencil(easel_, stencil, view, restoringOwner(owner, paint)); });
}

Clip Canvas::clip(const protocol::ClipShape& shape, const glm::dmat4& toDevice, const Owner& owner,
                  const View& view) {
  easel_.recorder.setOwner(owner);
  return clip(protocol::StencilClip{}, owner, view, [&](const View& screen) {
    paintPlane(easel_, {toDevice, extentOf(shape)}, screen,
               [&](const View& onPlane) { fillClipShape(easel_, shape, onPlane); });
  });
}

void Canvas::layer(const protocol::LayerEffects& effects, const Owner& owner, const View& view,
                   const Painter& paint) {
  blame(owner.json, "layer",
        [&] { paintLayer(easel_, effects, view, restoringOwner(owner, paint)); });
}

void Canvas::model(const PlacedModel& placed, const Viewpoint& viewpoint, const Owner& owner,
                   const View& view) {
  for (const std::string& sentence : placed.model.ignored) {
    warnings_.add(WarningCode::UnsupportedFeature, "model " + quote(placed.file) + ": " + sentence,
                  owner.json);
  }
  easel_.recorder.setOwner(owner);
  if (!blame(owner.json, "", [&] { return paintModel(easel_, placed, viewpoint, view); }))
    ++culled_;
}

void Canvas::plane(const Plane& plane, const Owner& owner, const View& view, const Painter& paint) {
  const auto place = [&] { return paintPlane(easel_, plane, view, restoringOwner(owner, paint)); };
  const bool wasOnPlane = std::exchange(onPlane_, true);
  if (!blame(owner.json, "", place)) ++culled_;
  onPlane_ = wasOnPlane;
}

void Canvas::flat(double z, Depth depth, const Owner& owner, const View& view,
                  const Painter& paint) {
  blame(owner.json, "", [&] { paintFlat(easel_, z, depth, view, restoringOwner(owner, paint)); });
}

void Canvas::group(const std::function<void()>& paint) {
  easel_.recorder.beginGroup();
  paint();
  easel_.recorder.endGroup();
}

Recording Canvas::finish() {
  return {std::move(easel_.recorder.frame()), warnings_.take(), nodes_, culled_};
}

}  // namespace offstage::renderer
