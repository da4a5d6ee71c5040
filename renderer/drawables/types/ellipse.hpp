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
    const auto fillOutline = [&](const Material& material, const protocol::Pen* pen,
                                 const View& inner) {
      const protocol::Path path = ellipsePath(bounds());
      fillFigure(context, material, {path, inner.transform, protocol::FillRule::NonZero, pen},
                 inner.clip);
    };
    paintShape(context, asCircle(), fillOutline, view);
  }

 private:
  std::optional<Box> asCircle() const {
    if (bounds().width() != bounds().height()) return std::nullopt;
    const double radius = bounds().width() / 2;
    return Box{bounds(), {radius, radius, radius, radius}};
  }
};

}  // namespace offstage::renderer
