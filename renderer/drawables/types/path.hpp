#pragma once

#include "renderer/drawables/common/shape.hpp"
#include "renderer/path/outline.hpp"

namespace offstage::renderer {

template <>
class Painter<protocol::PathShape> : public Shape {
 public:
  static constexpr Traits kTraits{Sizing::FixedContent, Snap::Origin, BoxCorners::Square,
                                  Drawn::Flat};

  Painter(const protocol::PathShape& fields, const MeasureInput& input)
      : Shape(fields.style, tightBounds(fields.path), input), fields_(fields) {}

  void paint(PaintContext& context, const View& view) const {
    paintPath(context, fields_.path, fields_.fillRule, view);
  }

 private:
  const protocol::PathShape& fields_;
};

}  // namespace offstage::renderer
