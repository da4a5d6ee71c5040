#include "renderer/drawables/common/shape.hpp"

#include "renderer/drawables/common/bordered_box.hpp"
#include "renderer/fills/paints/paint_material.hpp"

namespace offstage::renderer {
namespace {

// The box that a shape reaches to, stroke included.
CastingBox castingBoxOf(const protocol::Style& style, Box box) {
  const bool filled = !box.rect.empty() && style.fill && isOpaque(*style.fill);
  if (!style.stroke) return {box, filled};
  box.rect = box.rect.inflated(style.pen.width / 2);
  for (double& radius : box.radii) {
    if (radius > 0 || style.pen.join != protocol::Join::Miter) radius += style.pen.width / 2;
  }
  return {box, filled && isOpaque(*style.stroke) && style.pen.dash.empty()};
}

}  // namespace

double strokeReach(const protocol::Style& style) {
  if (!style.stroke) return 0;
  const double miter = style.pen.join == protocol::Join::Miter ? style.pen.miterLimit : 1;
  return style.pen.width / 2 * std::max(miter, std::numbers::sqrt2);
}

Ink Shape::ink(const View& /*view*/) const {
  return {withShadows(bounds_.inflated(strokeReach(style_)), style_.shadows)};
}

void Shape::warn(WarningLog& warnings, Place place, const View& view) const {
  if (style_.fill || style_.stroke || border_ != nullptr || view.silhouette) return;
  if (std::ranges::any_of(style_.shadows, &protocol::Shadow::ofBox)) return;
  warnings.add(WarningCode::NothingToDraw, "the shape has neither a fill nor a stroke", place);
}

// In a stencil, a shape that has no paint at all counts with its inside.
bool Shape::paintsInside(const View& view) const {
  return style_.fill || (view.silhouette && !style_.stroke && border_ == nullptr);
}

Material Shape::materialInside(PaintContext& context, const View& view) const {
  return style_.fill ? materialOf(context, *style_.fill, size_, view) : Material(kWhite, view);
}

Material Shape::beginStroke(PaintContext& context, const View& view) const {
  context.recorder.endCommand();
  return materialOf(context, *style_.stroke, size_, view);
}

void Shape::paintBox(PaintContext& context, const Box& box, OutlineOfBox outlineOf,
                     const View& view) const {
  const auto fill = [&](const Box& filled, const View& inner) {
    if (paintsInside(inner)) fillBox(context, materialInside(context, inner), filled, inner);
  };
  const auto stroke = [&](const View& inner) {
    if (!paintsStroke()) return;
    const Material material = beginStroke(context, inner);
    if (strokeBox(context, material, box, style_.pen, inner)) return;
    const protocol::Path path = outlineOf(box);
    fillFigure(context, material, {.path = path, .toDevice = inner.transform, .pen = &style_.pen},
               inner.clip);
  };
  if (style_.shadows.empty() && border_ == nullptr) {
    fill(box, view);
    return stroke(view);
  }

  const BorderedBox bordered(box, border_, view);
  const auto paintBordered = [&](const View& inner) {
    fill(bordered.underBorder(), inner);
    bordered.paintOverContent(context, style_.shadows, inner);
    stroke(inner);
  };
  paintWithShadows(context, style_.shadows, castingBoxOf(style_, box), view,
                   [&](const View& inner) {
                     // With no fill, the border lies over nothing.
                     if (!style_.fill) return paintBordered(inner);
                     bordered.paintAsOne(context, inner, paintBordered);
                   });
}

void Shape::paintPath(PaintContext& context, const protocol::Path& path,
                      protocol::FillRule fillRule, const View& view) const {
  const auto paint = [&](const View& inner) {
    if (paintsInside(inner)) {
      fillFigure(context, materialInside(context, inner), {path, inner.transform, fillRule},
                 inner.clip);
    }
    if (!paintsStroke()) return;
    fillFigure(context, beginStroke(context, inner), {path, inner.transform, fillRule, &style_.pen},
               inner.clip);
  };
  if (style_.shadows.empty()) return paint(view);
  paintWithShadows(context, style_.shadows, std::nullopt, view, paint);
}

}  // namespace offstage::renderer
