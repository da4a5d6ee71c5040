#include "renderer/scene/canvas.hpp"

#include "protocol/base/blame.hpp"
#include "renderer/drawables/common/shader_loading.hpp"
#include "renderer/fills/paints/paint_material.hpp"

namespace offstage::renderer {

void Canvas::paintBackground(const protocol::Paint& paint, const Owner& owner, Size logical,
                             const View& view) {
  Recorder& recorder = context_.recorder;
  if (const auto* color = std::get_if<Color>(&paint)) {
    std::get<Painting>(recorder.frame().textures[kFrameTexture].content).clear =
        premultiplied(*color);
    return;
  }
  recorder.setOwner(owner);
  recorder.fill(materialOf(context_, paint, logical, view), recorder.region(), view.clip);
}

void Canvas::paintViewport(const protocol::Paint& paint, const Owner& owner, Size box,
                           const View& view) {
  context_.recorder.setOwner(owner);
  blame(owner.place, [&] { fillClip(paint, box, view); });
}

void Canvas::fillClip(const protocol::Paint& paint, Size box, const View& view) {
  if (!view.transform.invertible()) return;
  context_.recorder.fill(materialOf(context_, paint, box, view), roundOut(view.clip.rect),
                         view.clip);
}

void Canvas::warn(const Measured& measured, const View& view) {
  // Warnings are about output pixels, and a plane's texture is finer than those.
  View seen = view;
  if (onPlane_) {
    seen.transform =
        Affine::scaling(1 / kPlaneOversampling, 1 / kPlaneOversampling) * view.transform;
  }
  if (hasShader(measured.drawable())) {
    // A shape needs no fill if a shader paints its box.
    WarningLog own;
    measured.warn(own, seen);
    if (std::ranges::count(own.take(), WarningCode::NothingToDraw, &Warning::code) > 0) return;
  }
  measured.warn(context_.warnings, seen);
}

void Canvas::paint(const Measured& measured, const View& view) {
  warn(measured, view);
  const Ink ink = measured.ink(view);
  if (ink.bounds.empty() || !view.transform.invertible()) return;
  if (!view.transform.boundsOf(ink.bounds).inflated(ink.pixelMargin).overlaps(view.clip.rect)) {
    ++culled_;
    return;
  }
  if (view.tint.a == 0 && !view.silhouette) return;
  if (context_.inked) {
    const bool isBox = ink.bounds == toRect(measured.size());
    const Box box = boxOf(ink.bounds, isBox ? measured.radii() : protocol::Radii{}, view);
    context_.inked->add(box.rect, box.radii, view);
  }
  const Owner owner = ownerOf(measured.drawable());
  context_.recorder.setOwner(owner);
  blame(owner.place, [&] { measured.paint(context_, view); });
}

PaintStep Canvas::restoringOwner(const Owner& owner, const PaintStep& paint) {
  return [this, &owner, &paint](const View& inner) {
    paint(inner);
    context_.recorder.setOwner(owner);
  };
}

PaintStep Canvas::paintingMask(const Owner& owner, const PaintStep& paint) {
  return [this, &owner, &paint](const View& inner) {
    const std::optional<InkedBox> inked = std::exchange(context_.inked, std::nullopt);
    context_.recorder.setOwner(owner);
    blame(owner.place, "mask", [&] { paint(inner); });
    context_.recorder.setOwner(owner);
    context_.inked = inked;
  };
}

Clip Canvas::clip(const protocol::ClipShape& shape, const Owner& owner, const View& view) {
  context_.recorder.setOwner(owner);
  return blame(owner.place, "clip", [&] { return clipToShape(context_, shape, view); });
}

Clip Canvas::clip(const protocol::StencilClip& stencil, const Owner& owner, const View& view,
                  const PaintStep& paint) {
  return blame(owner.place, "clip", [&] {
    return clipToStencil(context_, stencil, view, restoringOwner(owner, paint));
  });
}

Clip Canvas::clip(const protocol::ClipShape& shape, const glm::dmat4& toDevice, const Owner& owner,
                  const View& view) {
  context_.recorder.setOwner(owner);
  return clip(protocol::StencilClip{}, owner, view, [&](const View& screen) {
    paintPlane(context_, {toDevice, extentOf(shape)}, screen,
               [&](const View& onPlane) { fillClipShape(context_, shape, onPlane); });
  });
}

Clip Canvas::clip(const protocol::FilterAndMask& fields, const Rect& area, const Owner& owner,
                  const View& view, const PaintStep& paintMask) {
  return blame(owner.place, "mask", [&] {
    return clipToMask(context_, *fields.mask, area, view, paintingMask(owner, paintMask));
  });
}

void Canvas::filter(const FilterSubject& subject, const Owner& owner, const View& view,
                    const PaintStep& paint, const PaintStep& paintMask) {
  blame(owner.place, subject.fields.filter.empty() ? "mask" : "filter", [&] {
    paintFilteredAndMasked(context_, subject, view, restoringOwner(owner, paint),
                           paintingMask(owner, paintMask));
  });
}

void Canvas::shade(const protocol::Shader& shader, Resources& resources, const ShaderBox& box,
                   SubtreeSpace space, const Owner& owner, const View& view,
                   const PaintStep& paint) {
  const std::optional<PixelRect> outer = wholePicture_;
  if (box.isUpright() || space == SubtreeSpace::Any) wholePicture_ = box.pixels;
  context_.recorder.setOwner(owner);
  blame(owner.place, "shader", [&] {
    paintShaded(context_, loadShader(shader, resources, context_.warnings), box, space, view,
                restoringOwner(owner, paint));
  });
  wholePicture_ = outer;
}

void Canvas::layer(const protocol::LayerEffects& effects, const Owner& owner, const View& view,
                   const PaintStep& paint) {
  blame(owner.place, "layer",
        [&] { paintLayer(context_, effects, view, restoringOwner(owner, paint)); });
}

void Canvas::model(const Measured& measured, const ModelPlacement& placement, const View& view) {
  const Owner owner = ownerOf(measured.drawable());
  context_.recorder.setOwner(owner);
  const auto paint = [&] { return measured.paintModel(context_, placement, view); };
  if (!blame(owner.place, paint)) ++culled_;
}

void Canvas::plane(const Plane& plane, const Owner& owner, const View& view,
                   const PaintStep& paint) {
  const auto paintOnPlane = [&] {
    return paintPlane(context_, plane, view, restoringOwner(owner, paint));
  };
  const bool wasOnPlane = std::exchange(onPlane_, true);
  const std::optional<PixelRect> outer = std::exchange(wholePicture_, std::nullopt);
  if (!blame(owner.place, paintOnPlane)) ++culled_;
  wholePicture_ = outer;
  onPlane_ = wasOnPlane;
}

void Canvas::flat(double z, Depth depth, const Owner& owner, const View& view,
                  const PaintStep& paint) {
  blame(owner.place, [&] { paintFlat(context_, z, depth, view, restoringOwner(owner, paint)); });
}

void Canvas::group(const std::function<void()>& paint) {
  context_.recorder.beginGroup();
  paint();
  context_.recorder.endGroup();
}

void Canvas::setCamera(size_t camera, const PixelRect& viewport) {
  context_.recorder.setCamera(camera);
  context_.viewport = viewport;
  wholePicture_ = viewport;
}

Recording Canvas::finish() {
  return {std::move(context_.recorder.frame()), context_.warnings.take(), nodes_, culled_};
}

}  // namespace offstage::renderer
