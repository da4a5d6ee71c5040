#include <algorithm>

#include "renderer/layout/flex_box.hpp"

// How far a box gives way when there is too little room.
namespace offstage::renderer {

bool FlexBox::takesWhatIsLeft(const protocol::Extent& side) const {
  return sizing_ == Sizing::KeepsAspect && node_->grow > 0 && !side.size;
}

Floors FlexBox::contentFloors() {
  if (contentFloors_) return *contentFloors_;
  Floors floors{contentWidth_, contentWidth_};
  if (fitsChildren_) {
    const bool endToEnd = isRow() && !layout_->wrap;
    floors = {};
    for (FlexBox& child : children_) {
      const Floors inner = child.widthFloors();
      gather(floors.tight, inner.tight, endToEnd);
      gather(floors.least, inner.least, endToEnd);
    }
    const double around =
        layout_->padding.horizontal() + (endToEnd ? gapsBetween(children_.size(), *layout_) : 0);
    floors = {floors.tight + around, floors.least + around};
  } else if (wraps()) {
    floors = {std::min(width_.size.value_or(contentWidth_), sizer_->longestWord(node_->drawable)),
              0};
  }
  return *(contentFloors_ = floors);
}

// Text gives way first, and with it the layouts that hold it.
Floors FlexBox::widthFloors() {
  if (width_.size) return {width_.resolve(0), width_.resolve(0)};
  const Floors floors = contentFloors();
  return {width_.bound(floors.tight), width_.bound(floors.least)};
}

// CSS's automatic minimum: the given size or the content's, whichever is less.
double FlexBox::forcedWidth() {
  const double tight = widthFloors().tight;
  if (fitsChildren_ || sizing_ == Sizing::AnyBox || wraps()) {
    return std::min(tight, width_.bound(contentFloors().tight));
  }
  return takesWhatIsLeft(width_) ? width_.min : tight;
}

double FlexBox::forcedHeight() const {
  const double tight = contentHeight_.floors.tight;
  if (fitsChildren_ || sizing_ == Sizing::AnyBox) {
    return std::min(tight, height_.bound(contentHeight_.wanted));
  }
  return takesWhatIsLeft(height_) ? height_.min : tight;
}

double FlexBox::widthIn(double room, bool stretched) {
  if (stretched) return width_.resolve(room);
  const double wanted = width_.resolve(contentWidth_);
  if (wanted <= room + kLayoutTolerance) return wanted;
  const Floors floors = widthFloors();
  return floors.least < room ? room : floors.tight;
}

double FlexBox::heightIn(double room, bool stretched) const {
  if (stretched) return height_.resolve(room);
  const double wanted = height_.resolve(contentHeight_.wanted);
  const Floors& floors = contentHeight_.floors;
  if (wanted <= room + kLayoutTolerance) return wanted;
  return floors.least < room ? room : floors.tight;
}

}  // namespace offstage::renderer
