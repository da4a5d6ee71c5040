#include "renderer/scene/filtering.hpp"

#include "renderer/drawables/overlap.hpp"

namespace offstage::renderer {
namespace {

bool isContainer(const Measured& measured) {
  return measured.list() != nullptr ||
         std::holds_alternative<protocol::Group>(measured.drawable().content);
}

// A group or a list has no size but what is written, whereas a level line is truly 0 high.
Size maskBoxOf(const SceneContext& scene, const Measured& measured) {
  const Size own = measured.size();
  if (!isContainer(measured) && (own.width > 0 || own.height > 0)) return own;
  return {own.width > 0 ? own.width : scene.size.width,
          own.height > 0 ? own.height : scene.size.height};
}

Rect inkInFrame(const Measured& measured, const View& view) {
  const Ink ink = measured.ink(view);
  if (ink.bounds.empty()) return {};
  // Filtering may spread an image's edge by a pixel.
  return view.transform.boundsOf(ink.bounds).inflated(ink.pixelMargin + 1);
}

PaintStep maskPainter(const SceneContext& scene, const protocol::FilterAndMask& fields, Size box) {
  if (!fields.mask) return {};
  return [&scene, &mask = *fields.mask, box](const View& view) {
    const auto* node = std::get_if<protocol::NodeMask>(&mask);
    if (node != nullptr) return scene.paintMaskNode(*node->node, box, view);
    scene.canvas.fillClip(std::get<protocol::Paint>(mask), box, view);
  };
}

// A bar that has run down to 0, or a label with no text, has a box with nothing in it.
bool hasEmptyBox(const SceneContext& scene, const Measured& measured) {
  const protocol::Drawable& drawable = measured.drawable();
  const bool noWidth = measured.size().width <= 0;
  const bool noHeight = measured.size().height <= 0;
  if (std::holds_alternative<protocol::Text>(drawable.content)) return noWidth || noHeight;
  // Engines give 0 by 0, and layouts a side of 0, to a group that only holds children.
  if (isContainer(measured)) {
    return noWidth != noHeight && (noWidth ? drawable.width : drawable.height).size;
  }
  const LayoutBox given = scene.measurer.boxOf(drawable);
  return (noWidth && given.width.size) || (noHeight && given.height.size);
}

struct Shaded {
  Size size;
  SubtreeSpace space = SubtreeSpace::Any;
  bool isEmpty = false;
};

// With no size at all, a shader has the whole picture, so that it cuts nothing off.
ShaderBox shaderBoxOf(const SceneContext& scene, Size own, const View& view) {
  const std::optional<PixelRect>& picture = scene.canvas.wholePicture();
  if (own.width <= 0 && own.height <= 0 && picture) return {*picture};
  return ShaderBox::of({own.width > 0 ? own.width : scene.size.width,
                        own.height > 0 ? own.height : scene.size.height},
                       view);
}

// The shader comes first, and gives the other effects one flat picture.
void paintEffects(const SceneContext& scene, FilterSubject subject, const Shaded& shaded,
                  const Owner& owner, const View& view, const PaintStep& paint,
                  const PaintStep& paintMask) {
  const protocol::Shader* shader = subject.fields.shader.get();
  if (shader == nullptr || view.silhouette)
    return scene.canvas.filter(subject, owner, view, paint, paintMask);
  const ShaderBox box = shaded.isEmpty ? ShaderBox{} : shaderBoxOf(scene, shaded.size, view);
  subject.overlap = Overlap::None;
  subject.bounds = box.boundsInFrame();
  const auto shade = [&](const View& inner) {
    scene.canvas.shade(*shader, scene.measurer.resources(), box, shaded.space, owner, inner, paint);
  };
  scene.canvas.filter(subject, owner, view, shade, paintMask);
}

}  // namespace

void paintFiltered(const SceneContext& scene, const Measured& measured, bool lone,
                   const protocol::LayerEffects* layer, const View& view, const PaintStep& paint,
                   SubtreeSpace space) {
  const protocol::Drawable& drawable = measured.drawable();
  FilterSubject subject{*drawable.filterAndMask, layer};
  if (lone && layer == nullptr) subject.overlap = overlapOf(drawable);
  if (hasMask(drawable)) subject.bounds = inkInFrame(measured, view);
  paintEffects(scene, subject, {measured.size(), space, hasEmptyBox(scene, measured)},
               ownerOf(drawable), view, paint,
               maskPainter(scene, subject.fields, maskBoxOf(scene, measured)));
}

void paintFiltered(const SceneContext& scene, const protocol::FilterAndMask& fields,
                   const protocol::LayerEffects* layer, const Owner& owner, const View& view,
                   const PaintStep& paint) {
  paintEffects(scene, {fields, layer}, {}, owner, view, paint,
               maskPainter(scene, fields, scene.size));
}

bool hasMask(const protocol::Drawable& drawable) {
  return drawable.filterAndMask && drawable.filterAndMask->mask;
}

Clip maskedClip(const SceneContext& scene, const Measured& measured, bool lone, const View& view) {
  if (!hasMask(measured.drawable()) || view.silhouette) return view.clip;
  const protocol::FilterAndMask& fields = *measured.drawable().filterAndMask;
  return scene.canvas.clip(fields, lone ? inkInFrame(measured, view) : view.clip.rect,
                           ownerOf(measured.drawable()), view,
                           maskPainter(scene, fields, maskBoxOf(scene, measured)));
}

}  // namespace offstage::renderer
