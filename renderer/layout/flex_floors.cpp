#include <algorithm>

#include "renderer/layout/flex_box.hpp"

// How far a box gives way when there is too little room.
namespace offstage::renderer {
namespace {

// Whether it can be drawn in any box, and so has no content that sets a floor.
bool isPlainBox(const protocol::Content& content) {
  return std::holds_alternative<protocol::Group>(content) ||
         std::holds_alternative<protocol::RectShape>(content) ||
         std::holds_alternative<protocol::EllipseShape>(content) ||
         std::holds_alternative<protocol::BackdropBlur>(content);
}

bool takesWhatIsLeft(const protocol::Node& node, const protocol::Extent& side) {
  return std::holds_alternative<protocol::Image>(node.drawable.content) && node.grow > 0 &&
         !side.size;
}

}  // namespace

FlexBox::Floors FlexBox::contentFloors() {
  if (contentFloors_) return *contentFloors_;
  Floors floors{contentWidth_, contentWidth_};
  if (layout_ != nullptr) {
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
  } else if (const auto* text = std::get_if<protocol::Text>(&node_->drawable.content)) {
    floors = {std::min(width_.size.value_or(contentWidth_), measurer_->longestWord(*text)), 0};
  }
  return *(contentFloors_ = floors);
}

// Text gives way first, and with it the layouts that hold it.
FlexBox::Floors FlexBox::widthFloors() {
  if (width_.size) return {width_.resolve(0), width_.resolve(0)};
  const Floors floors = contentFloors();
  return {width_.bound(floors.tight), width_.bound(floors.least)};
}

// CSS's automatic minimum: the given size or the content's, whichever is less.
double FlexBox::forcedWidth() {
  const protocol::Content& content = node_->drawable.content;
  const double tight = widthFloors().tight;
  if (layout_ != nullptr || isPlainBox(content) ||
      std::holds_alternative<protocol::Text>(content)) {
    return std::min(tight, width_.bound(contentFloors().tight));
  }
  return takesWhatIsLeft(*node_, width_) ? width_.min : tight;
}

double FlexBox::forcedHeight() const {
  const double tight = contentHeight_.floors.tight;
  if (layout_ != nullptr || isPlainBox(node_->drawable.content)) {
    return std::min(tight, height_.bound(contentHeight_.wanted));
  }
  return takesWhatIsLeft(*node_, height_) ? height_.min : tight;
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
