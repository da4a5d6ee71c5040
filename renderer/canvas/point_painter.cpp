#include "renderer/canvas/point_painter.hpp"

#include "renderer/canvas/box_fill.hpp"
#include "renderer/canvas/brush.hpp"

namespace offstage::renderer {

void paintDots(Easel& easel, const Dots& dots, Size size, const View& view) {
  constexpr double kWorkPerDot = 60;  // Even one that is out of sight.
  easel.work.charge(kWorkPerDot * dots.fields->points.size(), "placing dots");
  const Material material = materialOf(easel, dots.fields->fill.value_or(kWhite), size, view);
  const double radius = dots.fields->size / 2;
  for (const Vec2 center : dots.fields->points) {
    const Rect around = Rect{center.x, center.y, center.x, center.y}.inflated(radius);
    fillBox(easel, material, {around, {radius, radius, radius, radius}}, view);
  }
}

}  // namespace offstage::renderer
