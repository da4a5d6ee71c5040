#include <algorithm>

#include "renderer/layout/flex.hpp"

// How wide a row or a column wants to be, and how narrow it can get.
namespace offstage::renderer {

// With its margins. A child that cannot grow or shrink from its basis to `width` keeps the basis.
double FlexArrangement::widthAskedBy(LayoutNode& child, double width) const {
  if (isRow_ && child.item().basis.in({})) {
    const FlexItem item = itemOf(child, {});
    if ((item.shrink == 0 && item.base > width) || (item.grow == 0 && item.base < width)) {
      width = item.size;
    }
  }
  return width + child.marginsAcross().total();
}

double FlexArrangement::contentWidth(std::optional<double> height) {
  surroundChildren({}, height);
  if (!isRow_ && layout_.wrap) return wrappedColumnsWidth(height);
  double width = isRow_ ? gapsBetween(count(), mainGap_) : 0;
  bool mayAskTooLittle = false;
  for (const auto& child : owner_.children()) {
    gather(width, widthAskedBy(*child, child->wantedWidth()), isRow_);
    mayAskTooLittle |= child->marginsAcross().total() < 0 || child->hasBasis();
  }
  return std::max(width, mayAskTooLittle ? contentFloors(height).tight : 0);
}

double FlexArrangement::wrappedColumnsWidth(std::optional<double> height) {
  for (const auto& child : owner_.children()) child->takeWantedWidth();
  breakLines(height, tallestColumn());
  double width = gapsBetween(lines_.size(), crossGap_);
  for (const FlexLine& column : lines_) {
    double widest = 0;
    for (const auto& child : column.of(owner_.children())) {
      widest = std::max(widest, child->size().width + child->marginsAcross().total());
    }
    width += widest;
  }
  return width;
}

Floors FlexArrangement::contentFloors(std::optional<double> height) {
  surroundChildren({}, height);
  const bool endToEnd = isRow_ && !layout_.wrap;
  Floors floors;
  for (const auto& child : owner_.children()) {
    const Floors inner = child->widthFloors();
    const double margins = child->marginsAcross().total();
    const double tight = endToEnd ? widthAskedBy(*child, inner.tight) : inner.tight + margins;
    gather(floors.tight, tight, endToEnd);
    gather(floors.least, child->item().shrink == 0 ? tight : std::min(tight, inner.least + margins),
           endToEnd);
  }
  const double gaps = endToEnd ? gapsBetween(count(), mainGap_) : 0;
  return {std::max(0.0, floors.tight + gaps), std::max(0.0, floors.least + gaps)};
}

}  // namespace offstage::renderer
