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
    const auto outlineOf = [](const Box& box) { return roundedRectPath(box.rect, box.radii); };
    paintBox(context, boxOf(bounds(), fields_.radii, view), outlineOf, view);
  }

 private:
  const protocol::RectShape& fields_;
};

}  // namespace offstage::renderer
