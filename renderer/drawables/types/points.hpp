#pragma once

#include "renderer/drawables/common/painter.hpp"
#include "renderer/fills/paints/paint_material.hpp"
#include "renderer/fills/shapes/box_fill.hpp"
#include "renderer/record/polygon.hpp"

namespace offstage::renderer {

template <>
class Painter<protocol::Points> {
 public:
  static constexpr Traits kTraits{Sizing::FixedContent, Snap::Origin, BoxCorners::Square,
                                  Drawn::Flat};

  Painter(const protocol::Points& fields, const MeasureInput& input)
      : fields_(fields), centers_(boundsOf(fields.points)), size_(input.sizeReaching(centers_)) {}

  Size size() const { return size_; }

  Ink ink(const View& view) const {
    return {fields_.fill || view.silhouette ? centers_.inflated(fields_.size / 2) : Rect{}};
  }

  void warn(WarningLog& warnings, Place place, const View& view) const {
    if (fields_.fill || view.silhouette) return;
    warnings.add(WarningCode::NothingToDraw, "the points have no fill", place);
  }

  void paint(PaintContext& context, const View& view) const {
    constexpr double kWorkPerDot = 60;  // Even one that is out of sight.
    context.work.charge(kWorkPerDot * fields_.points.size(), "placing dots");
    const Material material = materialOf(context, fields_.fill.value_or(kWhite), size_, view);
    const double radius = fields_.size / 2;
    for (const Vec2 center : fields_.points) {
      const Rect around = Rect{center.x, center.y, center.x, center.y}.inflated(radius);
      fillBox(context, material, {around, {radius, radius, radius, radius}}, view);
    }
  }

 private:
  const protocol::Points& fields_;
  Rect centers_;
  Size size_;
};

}  // namespace offstage::renderer
