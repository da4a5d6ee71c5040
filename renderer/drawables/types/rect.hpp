#pragma once

#include "renderer/drawables/common/shape.hpp"
#include "renderer/path/outline.hpp"

namespace offstage::renderer {

template <>
class Painter<protocol::RectShape> : public Shape {
 public:
  static constexpr Traits kTraits{Sizing::AnyBox, Snap::Corners, BoxCorners::Rounded, Drawn::Flat};

  Painter(const protocol::RectShape& fields, const MeasureInput& input)
      : Shape(fields.style, toRect(input.givenSize()), input), fields_(fields) {}

  void paint(PaintContext& context, const View& view) const {
    const Box box = boxOf(bounds(), fields_.radii, view);
    const auto fillOutline = [&](const Material& material, const protocol::Pen* pen,
                                 const View& inner) {
      const protocol::Path path = roundedRectPath(box.rect, box.radii);
      fillFigure(context, material, {path, inner.transform, protocol::FillRule::NonZero, pen},
                 inner.clip);
    };
    paintShape(context, box, fillOutline, view);
  }

 private:
  const protocol::RectShape& fields_;
};

}  // namespace offstage::renderer
