#include "renderer/layout/layout_node.hpp"

#include <algorithm>
#include <utility>

#include "protocol/model/border.hpp"
#include "renderer/layout/flex.hpp"
#include "renderer/layout/grid.hpp"

namespace offstage::renderer {
namespace {

protocol::Extent extentIn(protocol::Extent extent, const protocol::Percentages& percentages,
                          std::optional<double> whole) {
  if (!whole) return extent;
  // Percentages multiply at each level, and must stay finite.
  const auto partOf = [&](double percent) {
    return std::min(*whole * percent / 100, kLargestNumber);
  };
  if (percentages.size) extent.size = partOf(*percentages.size);
  if (percentages.min) extent.min = partOf(*percentages.min);
  if (percentages.max) extent.max = partOf(*percentages.max);
  return extent;
}

// An image with none of these fields keeps the size that it has outside a layout.
bool isSizedByParent(const protocol::LayoutItem& item) {
  return item.width.any() || item.height.any() || item.shrink || item.inset ||
         item.basis.unit != protocol::LayoutLength::Unit::Auto;
}

}  // namespace

LayoutNode::LayoutNode(const protocol::Node& node, const Sizer& sizer, WorkMeter& work, bool inGrid)
    : node_(node),
      item_(node.item()),
      sizer_(sizer),
      work_(work),
      sizing_(sizer.sizingOf(node.drawable)) {
  const bool isLeaf = node.layout() == nullptr ||
                      (node.children.empty() && (wraps() || sizing_ == Sizing::KeepsAspect));
  fitsChildren_ = !isLeaf && !sizer.distorts(node.drawable);
  const protocol::Insets border = protocol::borderWidthsOf(node.drawable);
  const protocol::Insets padding = isLeaf ? protocol::Insets{} : layout().padding;
  edges_ = {padding.top + border.top, padding.right + border.right, padding.bottom + border.bottom,
            padding.left + border.left};
  fixedPart_ = isImage() ? Size{border.left + border.right, border.top + border.bottom}
                         : Size{edges_.horizontal(), edges_.vertical()};
  if (item().aspectRatio) {
    ratio_ = {*item().aspectRatio};
  } else if (isImage() && (inGrid || isSizedByParent(item()))) {
    const Size natural = measure({}, {});
    ratio_ = {(natural.width - fixedPart_.width) / (natural.height - fixedPart_.height),
              fixedPart_};
  }
  boundedByCell_ = isImage() && inGrid && !node.drawable.width.size && !item().width.any();
  holdsRatio_ = readsHeight_ = hasRatio();
  if (!isLeaf) addChildren();
}

void LayoutNode::addChildren() {
  children_.reserve(node_.children.size());
  for (const protocol::Node& child : node_.children) {
    if (!isInFlow(child, sizer_)) continue;
    children_.push_back(std::make_unique<LayoutNode>(child, sizer_, work_, layout().isGrid()));
    holdsRatio_ |= children_.back()->holdsRatio_;
    readsHeight_ |= children_.back()->holdsRatio_ || child.item().height.any() ||
                    child.item().basis.unit == protocol::LayoutLength::Unit::Percent;
  }
  if (layout().isGrid()) {
    arrangement_ = std::make_unique<GridArrangement>(*this);
  } else if (!children_.empty()) {
    arrangement_ = std::make_unique<FlexArrangement>(*this);
  }
}

void LayoutNode::surround(const Surroundings& surroundings) {
  width_ = extentIn(node_.drawable.width, item().width, surroundings.width);
  height_ = extentIn(node_.drawable.height, item().height, surroundings.height);
  width_.min = std::max(width_.min, fixedPart().width);
  height_.min = std::max(height_.min, fixedPart().height);
  if (boundedByCell_ && surroundings.width) width_.max = std::min(width_.max, *surroundings.width);
  stretchedHeight_.reset();
  widthIsStretched_ = surroundings.stretched;
  if (sizesItself()) {
    sizeByAspect(surroundings);
  } else if (surroundings.stretchedTo && canStretchDown()) {
    stretchedHeight_ = height_.bound(*surroundings.stretchedTo - marginsDown().total());
  }
}

void LayoutNode::sizeByAspect(const Surroundings& surroundings) {
  // A limit on one side of an image also bounds a size that is given for the other.
  const Size own = measure(width_, height_);
  // Children are best laid out in a box that is known, so an image settles its own where it can.
  const bool settled = node_.layout() != nullptr && !node_.children.empty() && node_.grow == 0 &&
                       (width_.size || height_.size || !surroundings.stretched);
  if (width_.size || settled) width_.size = own.width;
  if (height_.size || settled) height_.size = own.height;
  imageWidth_ = own.width;
  // A row of a known height stretches an image before it asks for its width.
  if (surroundings.imageStretchedTo && canStretchDown()) {
    height_.size = height_.bound(*surroundings.imageStretchedTo - marginsDown().total());
    imageWidth_ = measure({}, {height_.size}).width;
  }
}

bool LayoutNode::canStretchDown() const {
  return !height_.size && !item().height.size && marginsDown().autoCount() == 0;
}

std::optional<double> LayoutNode::knownHeight() const {
  return height_.size ? height_.resolve(0) : stretchedHeight_;
}

std::optional<double> LayoutNode::inside(std::optional<double> height) const {
  if (!height || !readsHeight_) return std::nullopt;
  return std::max(0.0, *height - edges_.vertical());
}

LayoutNode::HeightTerms LayoutNode::termsWith(std::optional<double> definite) const {
  return {height_.size, height_.min, height_.max, definite};
}

void LayoutNode::setWidth(double width, bool flexed) {
  size_.width = width;
  std::optional<double> definite = flexed ? std::nullopt : knownHeight();
  double byRatio = ratio_ ? ratio_->heightFor(width) : 0;
  if (ratio_ && !definite) definite = height_.bound(byRatio);
  layOutChildren(definite);
  contentHeight_ = heightWithoutRatio_;
  if (!ratio_) return;
  // A width that only followed from the height, or from its limits, says nothing of the content.
  if (flexed && !width_.size && !widthIsStretched_) {
    if (isImage() || height_.size) byRatio = ratio_->heightFor(width_.bound(measure({}, {}).width));
  }
  // As in CSS, content that needs more than the ratio leaves gets it.
  const bool holdsContent = !isImage() && !node_.hasMinHeight;
  contentHeight_ = Demand{}.plus(std::max(byRatio, holdsContent ? contentHeight_.floors.tight : 0));
}

void LayoutNode::takeWantedWidth() {
  size_.width = wantedWidth();
  if (!heightAtWantedWidth_) {
    setWidth(size_.width, true);
    heightAtWantedWidth_ = std::make_unique<Demand>(contentHeight_);
  }
  contentHeight_ = *heightAtWantedWidth_;
}

void LayoutNode::layOutChildren(std::optional<double> height) {
  const std::pair terms(size_.width, termsWith(inside(height)));
  if (std::exchange(laidOutFor_, terms) == terms) return;
  baseline_.reset();
  const InnerRoom room{size_.width - edges_.horizontal(), inside(height)};
  const Demand children = arrangement_ ? arrangement_->setWidth(room) : Demand{};
  heightWithoutRatio_ = fitsChildren_ ? children.plus(edges_.vertical()) : leafHeights();
}

Demand LayoutNode::leafHeights() const {
  if (height_.size && item().basis.unit != protocol::LayoutLength::Unit::Percent) return {};
  // Text is cut to its greatest height, where an image would be made narrower.
  const protocol::Extent room = wraps() ? protocol::Extent{.max = height_.max} : protocol::Extent{};
  const ContentSize content = sizer_.measure(node_.drawable, {size_.width}, room);
  return {content.size.height, content.heightFloors};
}

double LayoutNode::baselineAt(double height) {
  if (!children_.empty()) {
    if (!baseline_ || baseline_->first != height) {
      baseline_ = {height, edges_.top + arrangement_->baselineAt(height - edges_.vertical())};
    }
    return baseline_->second;
  }
  if (!wraps()) return height;
  const bool asMeasured = !ratio_ && height == wantedHeight();
  return sizer_
      .measure(node_.drawable, {size_.width}, asMeasured ? height_ : protocol::Extent{height})
      .baseline.value_or(height);
}

void LayoutNode::followHeight(double height, double room) {
  if (width_.size) return;
  if (ratio_) {
    fixHeight(height);
    setWidth(widthIn(room, false));
  } else if (sizesItself() && height != wantedHeight()) {
    setWidth(width_.bound(measure({}, {height}).width));
  }
}

void LayoutNode::place(Vec2 corner, double height, bool definite) {
  corner_ = corner;
  size_.height = height;
  if (children_.empty()) return;
  // Content that has made the box taller than its ratio does not raise its own percentages.
  const bool byRatio = ratio_ && !definite && !height_.size;
  if (!byRatio) layOutChildren(definite || height_.size ? std::optional(height) : std::nullopt);
  arrangement_->place({edges_.left, edges_.top},
                      {size_.width - edges_.horizontal(), height - edges_.vertical()},
                      definite || knowsHeight());
}

}  // namespace offstage::renderer
