#pragma once

#include "renderer/drawables/common/shape.hpp"
#include "renderer/path/outline.hpp"

namespace offstage::renderer {

template <>
class Painter<protocol::EllipseShape> : public Shape {
 public:
  static constexpr Traits kTraits{Sizing::AnyBox, Snap::Origin, BoxCorners::Square, Drawn::Flat};

  Painter(const protocol::EllipseShape& fields, const MeasureInput& input)
      : Shape(fields.style, toRect(input.givenSize()), input) {}

  void paint(PaintContext& context, const View& view) const {
    if (bounds().width() != bounds().height()) {
      return paintPath(context, ellipsePath(bounds()), protocol::FillRule::NonZero, view);
    }
    const double radius = bounds().width() / 2;
    const auto outlineOf = [](const Box& circle) { return ellipsePath(circle.rect); };
    paintBox(context, {bounds(), {radius, radius, radius, radius}}, outlineOf, view);
  }
};

}  // namespace offstage::renderer
