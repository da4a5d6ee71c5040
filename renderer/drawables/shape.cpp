#include "renderer/drawables/shape.hpp"

#include "renderer/effects/layer.hpp"
#include "renderer/fills/paint_material.hpp"

namespace offstage::renderer {
namespace {

// The box that an opaque shape covers, stroke included.
std::optional<Box> opaqueBoxOf(const protocol::Style& style, std::optional<Box> box) {
  if (!box || box->rect.empty() || !style.fill || !isOpaque(*style.fill)) return std::nullopt;
  if (!style.stroke) return box;
  if (!isOpaque(*style.stroke) || !style.pen.dash.empty()) return std::nullopt;
  box->rect = box->rect.inflated(style.pen.width / 2);
  for (double& radius : box->radii) {
    if (radius > 0 || style.pen.join != protocol::Join::Miter) radius += style.pen.width / 2;
  }
  return box;
}

}  // namespace

double strokeReach(const protocol::Style& style) {
  if (!style.stroke) return 0;
  const double miter = style.pen.join == protocol::Join::Miter ? style.pen.miterLimit : 1;
  return style.pen.width / 2 * std::max(miter, std::numbers::sqrt2);
}

Ink Shape::ink(const View& /*view*/) const {
  return {withShadow(bounds_.inflated(strokeReach(style_)), style_.shadow)};
}

void Shape::warn(WarningLog& warnings, Place place, const View& view) const {
  if (style_.fill || style_.stroke || view.silhouette) return;
  warnings.add(WarningCode::NothingToDraw, "the shape has neither a fill nor a stroke", place);
}

void Shape::fillAndStroke(PaintContext& context, const std::optional<Box>& box,
                          const OutlineFill& fillOutline, const View& view) const {
  if (style_.fill || (view.silhouette && !style_.stroke)) {
    const Material material = materialOf(context, style_.fill.value_or(kWhite), size_, view);
    if (box) {
      fillBox(context, material, *box, view);
    } else {
      fillOutline(material, nullptr, view);
    }
  }
  if (style_.stroke && style_.pen.width > 0) {
    context.recorder.endCommand();
    const Material material = materialOf(context, *style_.stroke, size_, view);
    if (!box || !strokeBox(context, material, *box, style_.pen, view)) {
      fillOutline(material, &style_.pen, view);
    }
  }
}

void Shape::paintShape(PaintContext& context, const std::optional<Box>& box,
                       const OutlineFill& fillOutline, const View& view) const {
  const auto paint = [&](const View& inner) { fillAndStroke(context, box, fillOutline, inner); };
  if (!style_.shadow) return paint(view);
  const std::optional<Box> opaque = opaqueBoxOf(style_, box);
  paintWithShadow(context, *style_.shadow, opaque ? &*opaque : nullptr, view, paint);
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
