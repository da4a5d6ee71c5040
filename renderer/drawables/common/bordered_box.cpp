#include "renderer/drawables/common/bordered_box.hpp"

#include "renderer/fills/paints/paint_material.hpp"

namespace offstage::renderer {

BorderedBox::BorderedBox(const Box& box, const protocol::Border* border, const View& view)
    : box_(box), border_(border), inside_(Contour::of(box)) {
  if (border != nullptr) inside_ = inside_.inside(localSides(border->widths, view));
}

double BorderedBox::hiddenWidth() const {
  if (border_ == nullptr || !isOpaque(border_->fill)) return 0;
  const auto [top, right, bottom, left] = border_->widths;
  return std::min({top, right, bottom, left});
}

Contour BorderedBox::pictureFrame() const {
  const double less = std::min(hiddenWidth(), 2.0);
  return {inside_.rect, inside_.inside({less, less, less, less}).radii};
}

Box BorderedBox::underBorder() const {
  const double half = hiddenWidth() / 2;
  if (half == 0) return box_;
  return Contour::of(box_).inside({half, half, half, half}).asBox().value_or(box_);
}

void BorderedBox::paintAsOne(PaintContext& context, const View& view,
                             const PaintStep& paint) const {
  if (border_ == nullptr || compositesPlainly(view)) return paint(view);
  paintLayer(context, {}, view, paint);
}

void BorderedBox::paintOverContent(PaintContext& context, const protocol::Shadows& shadows,
                                   const View& view) const {
  paintInsetShadows(context, shadows, inside_, view);
  if (border_ == nullptr) return;
  context.recorder.endCommand();
  const Size size{box_.rect.width(), box_.rect.height()};
  fillBetween(context, materialOf(context, border_->fill, size, view), Contour::of(box_), inside_,
              view);
}

}  // namespace offstage::renderer
