#include <algorithm>

#include "renderer/layout/axis/shares.hpp"
#include "renderer/layout/layout_node.hpp"

// How much room a box wants, and how far it gives way when there is too little.
namespace offstage::renderer {

LayoutNode::Widths& LayoutNode::widths() {
  const HeightTerms terms = termsWith(holdsRatio_ ? knownHeight() : std::nullopt);
  std::unique_ptr<Widths>& kept = widths_[!widths_[0] || widths_[0]->terms == terms ? 0 : 1];
  if (!kept) kept = std::make_unique<Widths>(Widths{terms});
  if (kept->terms != terms) *kept = {terms};
  return *kept;
}

double LayoutNode::contentWidth() {
  if (sizesItself()) return imageWidth_;
  std::optional<double>& wanted = widths().wanted;
  if (!wanted && !fitsChildren_) wanted = measure({}, {}).width;
  if (!wanted) {
    laidOutFor_.reset();  // The children get other surroundings.
    wanted = (arrangement_ ? arrangement_->contentWidth(inside(knownHeight())) : 0) +
             edges_.horizontal();
  }
  return withRatio(*wanted, &Floors::tight);
}

Floors LayoutNode::floorsWithoutRatio() {
  std::optional<Floors>& floors = widths().floors;
  if (floors) return *floors;
  if (fitsChildren_) {
    laidOutFor_.reset();
    const Floors inner =
        arrangement_ ? arrangement_->contentFloors(inside(knownHeight())) : Floors{};
    floors = inner.plus(edges_.horizontal());
  } else if (wraps()) {
    const double line = node_.drawable.width.size ? kLargestNumber : measure({}, {}).width;
    floors = {std::min(line, sizer_.longestWord(node_.drawable)), 0};
  } else {
    const double width = measure({}, {}).width;
    floors = {width, width};
  }
  return *floors;
}

Floors LayoutNode::contentFloors() {
  if (sizesItself()) return {imageWidth_, imageWidth_};
  const Floors floors = floorsWithoutRatio();
  return {withRatio(floors.tight, &Floors::tight), withRatio(floors.least, &Floors::least)};
}

double LayoutNode::widthForHeightLimits(double width) const {
  if (!ratio_) return width;
  return std::max(ratio_->widthFor(height_.min), std::min(width, ratio_->widthFor(height_.max)));
}

double LayoutNode::heightForWidthLimits(double height) const {
  if (!ratio_) return height;
  return std::max(ratio_->heightFor(width_.min), std::min(height, ratio_->heightFor(width_.max)));
}

// A ratio carries the height over to the width, or else the height's limits.
double LayoutNode::withRatio(double width, double Floors::* floor) {
  if (!ratio_) return width;
  const std::optional<double> height = knownHeight();
  if (!height) return widthForHeightLimits(width);
  const bool holdsContent = !isImage() && !node_.hasMinWidth;
  return std::max(ratio_->widthFor(*height), holdsContent ? floorsWithoutRatio().*floor : 0);
}

// Text gives way first, and with it the layouts that hold it.
Floors LayoutNode::widthFloors() {
  // An image whose width follows the room asks for none.
  const bool fluid = isImage() && (item().width.size || item().width.max || boundedByCell_);
  if (fluid) return {width_.min, width_.min};
  if (width_.size) return {width_.resolve(0), width_.resolve(0)};
  const Floors floors = contentFloors();
  return {width_.bound(floors.tight), width_.bound(floors.least)};
}

bool LayoutNode::takesWhatIsLeft(const protocol::Extent& side) const {
  return isImage() && (ratio_ || (node_.grow > 0 && !side.size));
}

// The given size or the content's, whichever is less.
double LayoutNode::forcedWidth() {
  const double tight = widthFloors().tight;
  if (fitsChildren_ || sizing_ == Sizing::AnyBox || wraps()) {
    return std::min(tight, width_.bound(contentFloors().tight));
  }
  return takesWhatIsLeft(width_) ? width_.min : tight;
}

double LayoutNode::forcedHeight() const {
  const double tight = heightFloors().tight;
  if (fitsChildren_ || sizing_ == Sizing::AnyBox) {
    return std::min(tight, height_.bound(contentHeight_.wanted));
  }
  return takesWhatIsLeft(height_) ? height_.min : tight;
}

Floors LayoutNode::automaticMinWidth() {
  if (node_.hasMinWidth && !sizesItself()) return {width_.min, width_.min};
  const double forced = forcedWidth();
  return {forced, isImage() ? forced : std::min(forced, width_.bound(contentFloors().least))};
}

Floors LayoutNode::automaticMinHeight() const {
  if (node_.hasMinHeight && !sizesItself()) return {height_.min, height_.min};
  double forced = forcedHeight();
  if (wraps() && height_.size)
    forced = std::min(forced, height_.bound(measure({size_.width}, {}).height));
  return {forced, fitsChildren_ || (wraps() && !height_.size)
                      ? std::min(forced, heightFloors().least)
                      : forced};
}

Floors LayoutNode::heightFloors() const {
  return {height_.resolve(contentHeight_.floors.tight),
          height_.resolve(contentHeight_.floors.least)};
}

double LayoutNode::widthIn(double room, bool stretched) {
  room -= marginsAcross().total();
  if (stretched && marginsAcross().autoCount() == 0) return width_.resolve(room);
  const double wanted = wantedWidth();
  if (wanted <= room + kLayoutTolerance || (isImage() && !boundedByCell_)) return wanted;
  const Floors floors = widthFloors();
  return floors.least < room ? room : floors.tight;
}

double LayoutNode::heightIn(double room, bool stretched) const {
  room -= marginsDown().total();
  if (stretched && canStretchDown()) return height_.bound(room);
  const double wanted = wantedHeight();
  if (wanted <= room + kLayoutTolerance) return wanted;
  const Floors floors = heightFloors();
  return floors.least < room ? room : floors.tight;
}

}  // namespace offstage::renderer
