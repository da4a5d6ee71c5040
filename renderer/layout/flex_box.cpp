#include "renderer/layout/flex_box.hpp"

#include <algorithm>
#include <utility>

namespace offstage::renderer {
namespace {

constexpr double kWorkPerBox = 20;

const protocol::Layout* layoutOf(const protocol::Node& node, Sizing sizing) {
  const bool sizesItself = sizing == Sizing::Wraps || sizing == Sizing::KeepsAspect;
  return sizesItself && node.children.empty() ? nullptr : node.layout();
}

}  // namespace

FlexBox FlexBox::layOut(const protocol::Node& root, double room, const Sizer& sizer,
                        WorkMeter& work) {
  FlexBox box(root, sizer, work, nullptr);
  box.setWidth(box.widthIn(room, false));
  box.setHeight(box.height_.resolve(box.contentHeight_.wanted));
  return box;
}

FlexBox::FlexBox(const protocol::Node& node, const Sizer& sizer, WorkMeter& work,
                 const FlexBox* parent)
    : node_(&node),
      sizer_(&sizer),
      work_(&work),
      sizing_(sizer.sizingOf(node.drawable)),
      layout_(layoutOf(node, sizing_)),
      fitsChildren_(layout_ != nullptr && !sizer.distorts(node.drawable)),
      width_(node.drawable.width),
      height_(node.drawable.height) {
  if (fitsChildren_) {
    width_.min = std::max(width_.min, layout_->padding.horizontal());
    height_.min = std::max(height_.min, layout_->padding.vertical());
  } else if (sizing_ == Sizing::KeepsAspect) {
    sizeByAspect(parent);
  } else if (!width_.size) {
    contentWidth_ = measure({}, {}).width;
  }
  if (layout_ == nullptr) return;
  children_.reserve(node.children.size());
  for (const protocol::Node& child : node.children) {
    if (isInFlow(child, sizer)) children_.push_back({child, sizer, work, this});
  }
  if (fitsChildren_ && !width_.size) {
    contentWidth_ = widestContent() + layout_->padding.horizontal();
  }
}

void FlexBox::sizeByAspect(const FlexBox* parent) {
  // A limit on one side of an image also bounds a size that is given for the other.
  const Size own = measure(width_, height_);
  const bool stretched =
      parent != nullptr && parent->layout_->align == protocol::LayoutAlign::Stretch;
  // Children are best laid out in a box that is known, so an image settles its own where it can.
  const bool settled =
      layout_ != nullptr && node_->grow == 0 && (width_.size || height_.size || !stretched);
  if (width_.size || settled) width_.size = own.width;
  if (height_.size || settled) height_.size = own.height;
  contentWidth_ = own.width;
  // A row of a known height stretches an image before it asks for its width.
  if (stretched && parent->isRow() && !parent->layout_->wrap && parent->height_.size &&
      !height_.size) {
    height_.size = height_.bound(parent->height_.resolve(0) - parent->layout_->padding.vertical());
    contentWidth_ = measure({}, {height_.size}).width;
  }
}

bool FlexBox::followsAspect() const {
  return !fitsChildren_ && !width_.size && sizing_ == Sizing::KeepsAspect;
}

double FlexBox::widestContent() {
  if (!isRow() && layout_->wrap) return wrappedColumnsWidth();
  double width = isRow() ? gapsBetween(children_.size(), *layout_) : 0;
  for (const FlexBox& child : children_) {
    gather(width, child.width_.resolve(child.contentWidth_), isRow());
  }
  return width;
}

double FlexBox::wrappedColumnsWidth() {
  for (FlexBox& child : children_) child.setWidth(child.width_.resolve(child.contentWidth_));
  const double room = height_.resolve(height_.max) - layout_->padding.vertical();
  const std::vector<FlexLine> columns = breakIntoLines(mainItems(), *layout_, room);
  double width = gapsBetween(columns.size(), *layout_);
  for (const FlexLine& column : columns) {
    double widest = 0;
    for (const FlexBox& child : column.of(children_)) widest = std::max(widest, child.size_.width);
    width += widest;
  }
  return width;
}

// A row's items come without their floors.
std::vector<FlexItem> FlexBox::mainItems() const {
  work_->charge(kWorkPerBox * static_cast<double>(children_.size()), "laying out");
  std::vector<FlexItem> items;
  items.reserve(children_.size());
  for (const FlexBox& child : children_) {
    const protocol::Extent& extent = isRow() ? child.width_ : child.height_;
    const protocol::Padding padding =
        child.fitsChildren_ ? child.layout_->padding : protocol::Padding{};
    const double inset = isRow() ? padding.horizontal() : padding.vertical();
    const double content = isRow() ? child.contentWidth_ : child.contentHeight_.wanted;
    const double base = std::max(inset, extent.size.value_or(content));
    const Floors floors = isRow() ? Floors{} : child.contentHeight_.floors;
    items.push_back({base, extent.bound(base), extent.max, child.node_->grow, inset, floors.tight,
                     floors.least, isRow() ? 0 : child.forcedHeight()});
  }
  return items;
}

void FlexBox::setWidth(double width) {
  size_.width = width;
  if (std::exchange(heightsAreFor_, width) == width) return;
  if (layout_ != nullptr) contentHeight_ = isRow() ? rowHeights() : columnHeights();
  if (!fitsChildren_) {
    contentHeight_ = leafHeights();
  } else {
    contentHeight_.wanted += layout_->padding.vertical();
    contentHeight_.floors.tight += layout_->padding.vertical();
    contentHeight_.floors.least += layout_->padding.vertical();
  }
  Floors& floors = contentHeight_.floors;
  floors = {height_.resolve(floors.tight), height_.resolve(floors.least)};
}

FlexBox::Heights FlexBox::leafHeights() const {
  if (height_.size) return {};
  // Text is cut to its greatest height, where an image would be made narrower.
  const protocol::Extent room = wraps() ? protocol::Extent{.max = height_.max} : protocol::Extent{};
  const ContentSize content = sizer_->measure(node_->drawable, {size_.width}, room);
  return {content.size.height, content.heightFloors};
}

FlexBox::Heights FlexBox::rowHeights() {
  const double room = size_.width - layout_->padding.horizontal();
  std::vector<FlexItem> items = mainItems();
  lines_ = breakIntoLines(items, *layout_, room);
  const double gaps = gapsBetween(lines_.size(), *layout_);
  Heights all{gaps, {gaps, gaps}};
  for (const FlexLine& line : lines_) {
    if (line.length > room + kLayoutTolerance) {
      for (size_t i = line.begin; i < line.end; ++i) {
        const Floors floors = children_[i].widthFloors();
        items[i].tight = floors.tight;
        items[i].least = floors.least;
        items[i].forced = children_[i].forcedWidth();
      }
      shrinkItems(line.of(items), line.length - room);
    } else if (line.length < room - kLayoutTolerance) {
      growItems(line.of(items), room - line.length);
    }
    Heights tallest;
    for (size_t i = line.begin; i < line.end; ++i) {
      FlexBox& child = children_[i];
      child.setWidth(items[i].size);
      child.size_.height = child.height_.resolve(child.contentHeight_.wanted);
      tallest.wanted = std::max(tallest.wanted, child.size_.height);
      tallest.floors.tight = std::max(tallest.floors.tight, child.contentHeight_.floors.tight);
      tallest.floors.least = std::max(tallest.floors.least, child.contentHeight_.floors.least);
    }
    // Lines that wrap keep their heights.
    if (layout_->wrap) tallest.floors = {tallest.wanted, tallest.wanted};
    all = {all.wanted + tallest.wanted,
           {all.floors.tight + tallest.floors.tight, all.floors.least + tallest.floors.least}};
  }
  return all;
}

FlexBox::Heights FlexBox::columnHeights() {
  const double room = size_.width - layout_->padding.horizontal();
  const bool stretched = layout_->align == protocol::LayoutAlign::Stretch && !layout_->wrap;
  const double gaps = gapsBetween(children_.size(), *layout_);
  Heights all{0, {gaps, gaps}};
  for (FlexBox& child : children_) {
    child.setWidth(child.widthIn(room, stretched));
    all.floors.tight += child.contentHeight_.floors.tight;
    all.floors.least += child.contentHeight_.floors.least;
  }
  const double tallest = height_.resolve(height_.max) - layout_->padding.vertical();
  for (const FlexLine& column : breakIntoLines(mainItems(), *layout_, tallest)) {
    all.wanted = std::max(all.wanted, column.length);
  }
  if (layout_->wrap) all.floors = {all.wanted, all.wanted};
  return all;
}

void FlexBox::setHeight(double height) {
  size_.height = height;
  if (children_.empty()) return;
  if (!isRow()) flexColumn();
  placeChildren();
}

void FlexBox::flexColumn() {
  const double room = size_.height - layout_->padding.vertical();
  std::vector<FlexItem> items = mainItems();
  lines_ = breakIntoLines(items, *layout_, room);
  for (const FlexLine& line : lines_) {
    if (line.length > room + kLayoutTolerance) shrinkItems(line.of(items), line.length - room);
    if (line.length < room - kLayoutTolerance) growItems(line.of(items), room - line.length);
  }
  for (size_t i = 0; i < items.size(); ++i) {
    FlexBox& child = children_[i];
    child.size_.height = items[i].size;
    if (child.followsAspect() && !child.hasContentHeight() &&
        layout_->align != protocol::LayoutAlign::Stretch) {
      const Size grown = child.measure({}, {items[i].size});
      child.setWidth(child.width_.bound(grown.width));
    }
  }
}

// Works in (main, cross) coordinates, which are (x, y) in a row and (y, x) in a column.
void FlexBox::placeChildren() {
  const auto turned = [&](double x, double y) { return isRow() ? Vec2{x, y} : Vec2{y, x}; };
  const auto sidesOf = [&](const FlexBox& box) {
    return turned(box.size_.width, box.size_.height);
  };
  const protocol::Padding& padding = layout_->padding;
  const Vec2 room = sidesOf(*this) - turned(padding.horizontal(), padding.vertical());
  const bool stretched = layout_->align == protocol::LayoutAlign::Stretch;

  std::vector<Vec2> lineSizes;
  double spareCross = room.y - gapsBetween(lines_.size(), *layout_);
  for (const FlexLine& line : lines_) {
    Vec2& sides = lineSizes.emplace_back(gapsBetween(line.end - line.begin, *layout_), 0);
    for (const FlexBox& child : line.of(children_)) {
      sides = {sides.x + sidesOf(child).x, std::max(sides.y, sidesOf(child).y)};
    }
    spareCross -= sides.y;
  }
  const Vec2 start = turned(padding.left, padding.top);
  double cross = start.y;
  for (size_t i = 0; i < lines_.size(); ++i) {
    const double share = std::max(0.0, spareCross) / static_cast<double>(lines_.size());
    const double thickness = layout_->wrap ? lineSizes[i].y + share : room.y;
    const std::span<FlexBox> line = lines_[i].of(children_);
    const Spacing spacing = justifyItems(*layout_, line.size(), room.x - lineSizes[i].x);
    double main = start.x + spacing.before;
    for (FlexBox& child : line) {
      if (!isRow() && stretched && layout_->wrap) child.setWidth(child.widthIn(thickness, true));
      child.setHeight(isRow() ? child.heightIn(thickness, stretched) : child.size_.height);
      child.corner_ = turned(main, cross + alignItem(*layout_, thickness - sidesOf(child).y));
      main += sidesOf(child).x + spacing.between;
    }
    cross += thickness + layout_->rowGap;
  }
}

}  // namespace offstage::renderer
