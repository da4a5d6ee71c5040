#pragma once

#include "protocol/model/border.hpp"
#include "renderer/drawables/common/painter.hpp"
#include "renderer/fills/shapes/box_fill.hpp"
#include "renderer/fills/shapes/figure_fill.hpp"

namespace offstage::renderer {

// How far a stroke can lie from its path.
double strokeReach(const protocol::Style& style);

// The base of the painters whose drawable is an outline with a fill, a stroke and a shadow.
class Shape {
 public:
  Size size() const { return size_; }
  Ink ink(const View& view) const;
  void warn(WarningLog& warnings, Place place, const View& view) const;

 protected:
  using OutlineOfBox = protocol::Path (*)(const Box&);

  // `bounds` are the outline's, before any stroke.
  Shape(const protocol::Style& style, const Rect& bounds, const MeasureInput& input)
      : style_(style),
        border_(protocol::borderOf(input.drawable)),
        bounds_(bounds),
        size_(input.sizeReaching(bounds)) {}

  const Rect& bounds() const { return bounds_; }

  // The shader draws a box without a path. `outlineOf` is called only for a stroke that needs one.
  void paintBox(PaintContext& context, const Box& box, OutlineOfBox outlineOf,
                const View& view) const;
  void paintPath(PaintContext& context, const protocol::Path& path, protocol::FillRule fillRule,
                 const View& view) const;

 private:
  bool paintsInside(const View& view) const;
  Material materialInside(PaintContext& context, const View& view) const;
  bool paintsStroke() const { return style_.stroke && style_.pen.width > 0; }
  // Ends the fill's command, and returns the stroke's material.
  Material beginStroke(PaintContext& context, const View& view) const;

  const protocol::Style& style_;
  const protocol::Border* border_;  // Only a rect can have one.
  Rect bounds_;
  Size size_;
};

}  // namespace offstage::renderer
