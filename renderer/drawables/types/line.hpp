#pragma once

#include "renderer/drawables/common/shape.hpp"
#include "renderer/path/outline.hpp"

namespace offstage::renderer {

template <>
class Painter<protocol::LineShape> : public Shape {
 public:
  static constexpr Traits kTraits{Sizing::FixedContent, Snap::Origin, BoxCorners::Square,
                                  Drawn::Flat};

  Painter(const protocol::LineShape& fields, const MeasureInput& input)
      : Painter(linePath(fields.points, fields.closed, fields.spline), fields.style, input) {}

  void paint(PaintContext& context, const View& view) const {
    paintPath(context, path_, protocol::FillRule::NonZero, view);
  }

 private:
  Painter(protocol::Path path, const protocol::Style& style, const MeasureInput& input)
      : Shape(style, tightBounds(path), input), path_(std::move(path)) {}

  protocol::Path path_;
};

}  // namespace offstage::renderer
