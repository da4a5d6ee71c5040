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
  // Rasterises the outline under a view: its stroke with this pen or, with none, its inside.
  using OutlineFill = std::function<void(const Material&, const protocol::Pen*, const View&)>;

  // `bounds` are the outline's, before any stroke.
  Shape(const protocol::Style& style, const Rect& bounds, const MeasureInput& input)
      : style_(style),
        border_(protocol::borderOf(input.drawable)),
        bounds_(bounds),
        size_(input.sizeReaching(bounds)) {}

  const Rect& bounds() const { return bounds_; }

  // `box` is the outline, if that is a box. The shader can then mostly do without `fillOutline`.
  void paintShape(PaintContext& context, const std::optional<Box>& box,
                  const OutlineFill& fillOutline, const View& view) const;
  void paintPath(PaintContext& context, const protocol::Path& path, protocol::FillRule fillRule,
                 const View& view) const;

 private:
  void fillInside(PaintContext& context, const std::optional<Box>& box,
                  const OutlineFill& fillOutline, const View& view) const;
  void strokeEdge(PaintContext& context, const std::optional<Box>& box,
                  const OutlineFill& fillOutline, const View& view) const;

  const protocol::Style& style_;
  const protocol::Border* border_;  // Only a rect can have one.
  Rect bounds_;
  Size size_;
};

}  // namespace offstage::renderer
