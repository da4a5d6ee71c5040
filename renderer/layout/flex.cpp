#include "renderer/layout/flex.hpp"

#include <algorithm>

// Shares out a row's or a column's length among its children.
namespace offstage::renderer {
namespace {

constexpr double kWorkPerBox = 20;

}  // namespace

FlexArrangement::FlexArrangement(const LayoutNode& owner)
    : owner_(owner),
      layout_(owner.layout()),
      isRow_(layout_.isRow()),
      mainGap_(isRow_ ? layout_.columnGap : layout_.rowGap),
      crossGap_(isRow_ ? layout_.rowGap : layout_.columnGap),
      hasShrinkFactors_(std::ranges::any_of(owner.children(), [](const auto& child) {
        return child->item().shrink.value_or(0) > 0;
      })) {}

protocol::LayoutAlign FlexArrangement::alignOf(const LayoutNode& child) const {
  return child.item().alignSelf.value_or(layout_.align.value_or(protocol::LayoutAlign::Start));
}

bool FlexArrangement::stretches(const LayoutNode& child) const {
  const Margins margins = isRow_ ? child.marginsDown() : child.marginsAcross();
  return alignOf(child) == protocol::LayoutAlign::Stretch && margins.autoCount() == 0;
}

bool FlexArrangement::sitsOnBaseline(const LayoutNode& child) const {
  return isRow_ && alignOf(child) == protocol::LayoutAlign::Baseline &&
         child.marginsDown().autoCount() == 0;
}

void FlexArrangement::surroundChildren(std::optional<double> width, std::optional<double> height) {
  for (const auto& child : owner_.children()) {
    Surroundings surroundings{.width = width, .height = height, .stretched = stretches(*child)};
    if (surroundings.stretched && isRow_ && !layout_.wrap) {
      surroundings.stretchedTo = height;
      if (owner_.height().size) {
        surroundings.imageStretchedTo = owner_.height().resolve(0) - owner_.edges().vertical();
      } else if (owner_.hasRatio()) {
        surroundings.imageStretchedTo = height;
      }
    }
    child->surround(surroundings);
  }
}

FlexItem FlexArrangement::itemOf(LayoutNode& child, std::optional<double> room) const {
  const protocol::Extent& extent = isRow_ ? child.width() : child.height();
  std::optional<double> given = child.hasBasis() ? child.item().basis.in(room) : extent.size;
  if (!given) given = isRow_ ? child.contentWidth() : child.contentHeight();
  FlexItem item{.max = extent.max,
                .grow = child.node().grow,
                .shrink = child.item().shrink.value_or(1),
                .padding = isRow_ ? child.fixedPart().width : child.fixedPart().height,
                .margins = isRow_ ? child.marginsAcross() : child.marginsDown()};
  item.base = std::max(item.padding, child.hasBasis() ? std::min(*given, kLargestNumber) : *given);
  item.size = extent.bound(item.base);
  if (child.hasBasis()) {
    const Floors floors = isRow_ ? child.automaticMinWidth() : child.automaticMinHeight();
    item.size = std::max(item.size, floors.tight);
  }
  return item;
}

void FlexArrangement::addFloors(LayoutNode& child, FlexItem& item) const {
  if (item.shrink == 0) {
    item.tight = item.least = item.forced = item.size;
  } else if (hasShrinkFactors_ || child.hasBasis()) {
    const Floors floors = isRow_ ? child.automaticMinWidth() : child.automaticMinHeight();
    item.forced = floors.tight;
    item.tight = item.size;
    // While text is being shrunk, a basis does not shrink, just as a given size does not.
    item.least = std::max(floors.least, hasShrinkFactors_ ? 0 : std::min(item.base, item.size));
  } else {
    const Floors floors = isRow_ ? child.widthFloors() : child.heightFloors();
    item.tight = child.isImage() ? item.size : floors.tight;
    item.least = child.isImage() ? item.size : floors.least;
    item.forced = isRow_ ? child.forcedWidth() : child.forcedHeight();
  }
}

void FlexArrangement::breakLines(std::optional<double> room, double length) {
  owner_.work().charge(kWorkPerBox * static_cast<double>(count()), "laying out");
  items_.clear();
  items_.reserve(count());
  for (const auto& child : owner_.children()) items_.push_back(itemOf(*child, room));
  lines_ = breakIntoLines(items_, mainGap_, layout_.wrap ? length : kEndless);
}

void FlexArrangement::flexLines(double room) {
  for (const FlexLine& line : lines_) {
    if (line.length < room - kLayoutTolerance) growItems(line.of(items_), room - line.length);
    if (line.length <= room + kLayoutTolerance) continue;
    for (size_t i = line.begin; i < line.end; ++i) addFloors(child(i), items_[i]);
    (hasShrinkFactors_ ? shrinkByFactors : shrinkTextFirst)(line.of(items_), line.length - room);
  }
}

double FlexArrangement::tallestColumn() const {
  return owner_.height().resolve(owner_.height().max) - owner_.edges().vertical();
}

Demand FlexArrangement::setWidth(const InnerRoom& room) {
  room_ = room;
  surroundChildren(std::max(0.0, room.width), room.height);
  const Demand heights = isRow_ ? rowHeights() : columnHeights();
  wantedHeight_ = heights.wanted;
  return heights;
}

Demand FlexArrangement::rowHeights() {
  breakLines(room_.width, room_.width);
  flexLines(room_.width);
  rowLines_.clear();
  Demand all = Demand{}.plus(gapsBetween(lines_.size(), crossGap_));
  for (const FlexLine& line : lines_) {
    Demand tallest;
    std::optional<double> above;
    double below = -kEndless;
    for (size_t i = line.begin; i < line.end; ++i) {
      LayoutNode& box = child(i);
      box.setWidth(items_[i].size);
      // One that is stretched to the height that a ratio gives does not raise that height.
      const bool held = owner_.hasRatio() && box.stretchedHeight();
      const Demand own = (held ? Demand{}.plus(*box.stretchedHeight())
                               : Demand{box.wantedHeight(), box.heightFloors()})
                             .plus(box.marginsDown().total());
      tallest = {std::max(tallest.wanted, own.wanted),
                 {std::max(tallest.floors.tight, own.floors.tight),
                  std::max(tallest.floors.least, own.floors.least)}};
      if (!sitsOnBaseline(box)) continue;
      baselines_.resize(count());
      baselines_[i] = box.baselineAt(box.wantedHeight());
      const double ascent = *box.marginsDown().before + baselines_[i];
      above = std::max(above.value_or(ascent), ascent);
      below = std::max(below, own.wanted - ascent);
    }
    if (above) tallest = tallest.plus(std::max(0.0, *above + below - tallest.wanted));
    // Lines that wrap keep their heights.
    if (layout_.wrap) tallest.floors = {tallest.wanted, tallest.wanted};
    rowLines_.push_back({tallest.wanted, above});
    all = {all.wanted + tallest.wanted,
           {all.floors.tight + tallest.floors.tight, all.floors.least + tallest.floors.least}};
  }
  return all;
}

Demand FlexArrangement::columnHeights() {
  for (const auto& child : owner_.children()) {
    child->setWidth(child->widthIn(room_.width, stretches(*child) && !layout_.wrap), true);
  }
  breakLines(room_.height, tallestColumn());
  const double gaps = gapsBetween(count(), mainGap_);
  Demand all{0, {gaps, gaps}};
  for (size_t i = 0; i < count(); ++i) {
    const FlexItem& item = items_[i];
    const bool keepsSize = item.shrink == 0 || child(i).hasBasis();
    const Floors floors = keepsSize ? Floors{item.size, item.size} : child(i).heightFloors();
    all.floors.tight += floors.tight + item.margins.total();
    all.floors.least += floors.least + item.margins.total();
  }
  for (const FlexLine& column : lines_) all.wanted = std::max(all.wanted, column.length);
  if (layout_.wrap) all.floors = {all.wanted, all.wanted};
  return all;
}

}  // namespace offstage::renderer
