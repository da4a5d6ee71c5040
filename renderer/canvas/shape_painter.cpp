#include "renderer/canvas/shape_painter.hpp"

#include "renderer/canvas/blur.hpp"
#include "renderer/canvas/brush.hpp"
#include "renderer/canvas/figure_fill.hpp"
#include "renderer/canvas/layer.hpp"
#include "renderer/path/outline.hpp"

namespace offstage::renderer {
namespace {

std::optional<Box> asBox(const Shape& shape, const View& view) {
  const Rect& bounds = shape.bounds;
  if (shape.kind == Shape::Kind::Rectangle) return boxOf(bounds, shape.radii, view);
  if (shape.kind == Shape::Kind::Path || bounds.width() != bounds.height()) return std::nullopt;
  const double radius = bounds.width() / 2;
  return Box{bounds, {radius, radius, radius, radius}};
}

void fillOutline(Easel& easel, const Material& material, const Shape& shape,
                 const protocol::Pen* pen, const View& view) {
  const auto fill = [&](const protocol::Path& path) {
    fillFigure(easel, material, {path, view.transform, shape.fillRule, pen}, view.clip);
  };
  if (shape.kind == Shape::Kind::Path) return fill(*shape.path);
  if (shape.kind == Shape::Kind::Ellipse) return fill(ellipsePath(shape.bounds));
  fill(roundedRectPath(shape.bounds, boxOf(shape.bounds, shape.radii, view).radii));
}

void fillAndStroke(Easel& easel, const Shape& shape, const std::optional<Box>& box, Size size,
                   const View& view) {
  const protocol::Style& style = *shape.style;
  if (style.fill || (view.silhouette && !style.stroke)) {
    const Material material = materialOf(easel, style.fill.value_or(kWhite), size, view);
    if (box) {
      fillBox(easel, material, *box, view);
    } else {
      fillOutline(easel, material, shape, nullptr, view);
    }
  }
  if (style.stroke && style.pen.width > 0) {
    easel.recorder.endCommand();
    const Material material = materialOf(easel, *style.stroke, size, view);
    if (!box || !strokeBox(easel, material, *box, style.pen, view)) {
      fillOutline(easel, material, shape, &style.pen, view);
    }
  }
}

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

Rect withShadow(const Rect& bounds, const std::optional<protocol::Shadow>& shadow) {
  if (!shadow || bounds.empty()) return bounds;
  return bounds.united(
      bounds.moved(shadow->offset.x, shadow->offset.y).inflated(blurReach(shadow->blur / 2)));
}

void paintShape(Easel& easel, const Shape& shape, Size size, const View& view) {
  const std::optional<Box> box = asBox(shape, view);
  const auto paint = [&](const View& inner) { fillAndStroke(easel, shape, box, size, inner); };
  if (!shape.style->shadow) return paint(view);
  const std::optional<Box> opaque = opaqueBoxOf(*shape.style, box);
  paintWithShadow(easel, *shape.style->shadow, opaque ? &*opaque : nullptr, view, paint);
}

}  // namespace offstage::renderer
