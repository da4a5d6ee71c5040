#include "renderer/drawables/common/shape.hpp"

#include "renderer/drawables/common/bordered_box.hpp"
#include "renderer/fills/paints/paint_material.hpp"

namespace offstage::renderer {
namespace {

// The box that a shape reaches to, stroke included.
std::optional<CastingBox> castingBoxOf(const protocol::Style& style, std::optional<Box> box) {
  if (!box) return std::nullopt;
  const bool filled = !box->rect.empty() && style.fill && isOpaque(*style.fill);
  if (!style.stroke) return CastingBox{*box, filled};
  box->rect = box->rect.inflated(style.pen.width / 2);
  for (double& radius : box->radii) {
    if (radius > 0 || style.pen.join != protocol::Join::Miter) radius += style.pen.width / 2;
  }
  return CastingBox{*box, filled && isOpaque(*style.stroke) && style.pen.dash.empty()};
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

void Shape::fillInside(PaintContext& context, const std::optional<Box>& box,
                       const OutlineFill& fillOutline, const View& view) const {
  if (!style_.fill && (!view.silhouette || style_.stroke || border_ != nullptr)) return;
  const Material material =
      style_.fill ? materialOf(context, *style_.fill, size_, view) : Material(kWhite, view);
  if (!box) return fillOutline(material, nullptr, view);
  fillBox(context, material, *box, view);
}

void Shape::strokeEdge(PaintContext& context, const std::optional<Box>& box,
                       const OutlineFill& fillOutline, const View& view) const {
  if (!style_.stroke || style_.pen.width <= 0) return;
  context.recorder.endCommand();
  const Material material = materialOf(context, *style_.stroke, size_, view);
  if (!box || !strokeBox(context, material, *box, style_.pen, view)) {
    fillOutline(material, &style_.pen, view);
  }
}

void Shape::paintShape(PaintContext& context, const std::optional<Box>& box,
                       const OutlineFill& fillOutline, const View& view) const {
  const auto paintPlain = [&](const View& inner) {
    fillInside(context, box, fillOutline, inner);
    strokeEdge(context, box, fillOutline, inner);
  };
  if (style_.shadows.empty() && border_ == nullptr) return paintPlain(view);
  if (!box) return paintWithShadows(context, style_.shadows, std::nullopt, view, paintPlain);

  const BorderedBox bordered(*box, border_, view);
  const auto paintBordered = [&](const View& inner) {
    fillInside(context, bordered.underBorder(), fillOutline, inner);
    bordered.paintOverContent(context, style_.shadows, inner);
    strokeEdge(context, box, fillOutline, inner);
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
  const auto fillOutline = [&](const Material& material, const protocol::Pen* pen,
                               const View& inner) {
    fillFigure(context, material, {path, inner.transform, fillRule, pen}, inner.clip);
  };
  paintShape(context, std::nullopt, std::ref(fillOutline), view);
}

}  // namespace offstage::renderer
