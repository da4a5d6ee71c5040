#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "renderer/layout/arrangement.hpp"
#include "renderer/layout/axis/spacing.hpp"
#include "renderer/support/work_meter.hpp"

namespace offstage::renderer {

// What a parent tells a child before it asks for any size.
struct Surroundings {
  // What percentages are taken of. Without it they count as not given.
  std::optional<double> width;
  std::optional<double> height;
  // The room that its height will be stretched to, with its margins, if that is known already.
  std::optional<double> stretchedTo;
  // The same for an image that sizes itself, which heeds only a height that its parent was given.
  std::optional<double> imageStretchedTo;
  bool stretched = false;  // Across its line: down in a row, and sideways in a column.
};

// Ties one side of a box to the other. The results stay finite however they are nested.
struct BoxRatio {
  double widthFor(double height) const {
    return std::min(std::max(0.0, height - border.height) * ratio + border.width, kLargestNumber);
  }
  double heightFor(double width) const {
    return std::min(std::max(0.0, width - border.width) / ratio + border.height, kLargestNumber);
  }

  double ratio = 1;
  Size border;  // An image's own ratio leaves it out.
};

// A node that takes part in a layout, with its children that do.
//
// There are three passes: widths are gathered from the leaves up, setWidth() hands them down and
// brings heights back, and place() hands those down. A pass keeps what it found, visits each
// child once, and may ask for an earlier pass again but never for a later one. So however deep
// layouts are nested, the cost does not double with each level.
class LayoutNode {
 public:
  LayoutNode(const protocol::Node& node, const Sizer& sizer, WorkMeter& work, bool inGrid);
  LayoutNode(const LayoutNode&) = delete;
  LayoutNode& operator=(const LayoutNode&) = delete;

  const protocol::Node& node() const { return node_; }
  const protocol::LayoutItem& item() const { return item_; }
  const protocol::Layout& layout() const { return *node_.layout(); }
  const std::vector<std::unique_ptr<LayoutNode>>& children() const { return children_; }
  WorkMeter& work() const { return work_; }
  const protocol::Insets& edges() const { return edges_; }  // Its padding and border.
  // The part of a size that its content does not share.
  Size fixedPart() const { return fixedPart_; }
  Margins marginsAcross() const { return {item().margin.left, item().margin.right}; }
  Margins marginsDown() const { return {item().margin.top, item().margin.bottom}; }
  bool wraps() const { return sizing_ == Sizing::Wraps; }
  // An image that is sized by its pixels, and not by its children.
  bool isImage() const { return sizing_ == Sizing::KeepsAspect && !fitsChildren_; }
  bool hasBasis() const { return item().basis.unit != protocol::LayoutLength::Unit::Auto; }
  bool hasRatio() const { return ratio_.has_value(); }

  void surround(const Surroundings& surroundings);
  const protocol::Extent& width() const { return width_; }
  const protocol::Extent& height() const { return height_; }
  std::optional<double> stretchedHeight() const { return stretchedHeight_; }
  // As if it had been given, until it is surrounded again.
  void fixHeight(double height) { height_.size = height; }
  // As in CSS, a percentage that has no value yet does not stretch either.
  bool canStretchDown() const;

  // The first pass. The content's widths leave out its own `width` and limits.
  double contentWidth();
  Floors contentFloors();
  double wantedWidth() { return width_.size ? width_.resolve(0) : width_.bound(contentWidth()); }
  Floors widthFloors();
  // What a size that was given can be pressed to, when text has made too little room.
  double forcedWidth();
  // CSS's automatic minimum, for which a minimum that is written stands in.
  Floors automaticMinWidth();
  // The nearest width at which its ratio keeps its height within its limits.
  double widthForHeightLimits(double width) const;
  // The reverse.
  double heightForWidthLimits(double height) const;
  // `room` holds its margins too.
  double widthIn(double room, bool stretched);

  // The second pass. With `flexed`, its content is measured as if it had no `height`.
  void setWidth(double width, bool flexed = false);
  // Runs the second pass during the first, which a column that wraps needs. It keeps the heights
  // that it found the first time, or else the two passes would double each other's work.
  void takeWantedWidth();
  double contentHeight() const { return contentHeight_.wanted; }
  double wantedHeight() const { return height_.resolve(contentHeight_.wanted); }
  Floors heightFloors() const;
  double forcedHeight() const;
  Floors automaticMinHeight() const;
  double heightIn(double room, bool stretched) const;
  // From its top. A box with no text has it at its bottom.
  double baselineAt(double height);
  // For a box whose height a column has changed. It does nothing unless the width keeps a ratio.
  void followHeight(double height, double room);

  // The third pass. Only a `definite` height gives a value to its children's percentages.
  void place(Vec2 corner, double height, bool definite);
  // Whether its height is definite even if its parent does not make it so.
  bool knowsHeight() const { return height_.size || ratio_; }
  Vec2 corner() const { return corner_; }  // From the parent's top left, y down.
  Size size() const { return size_; }
  bool hasContentHeight() const { return !ratio_ && size_.height == wantedHeight(); }

 private:
  // All that a pass depends on, besides the width.
  struct HeightTerms {
    bool operator==(const HeightTerms&) const = default;

    std::optional<double> size;
    double min = 0;
    double max = 0;
    std::optional<double> definite;
  };
  struct Widths {
    HeightTerms terms;
    std::optional<double> wanted;
    std::optional<Floors> floors;  // Found on demand, as few boxes have to shrink.
  };

  Size measure(const protocol::Extent& width, const protocol::Extent& height) const {
    return sizer_.measure(node_.drawable, width, height).size;
  }
  void addChildren();
  bool sizesItself() const { return isImage() && !ratio_; }
  void sizeByAspect(const Surroundings& surroundings);
  bool takesWhatIsLeft(const protocol::Extent& side) const;
  std::optional<double> knownHeight() const;
  std::optional<double> inside(std::optional<double> height) const;
  HeightTerms termsWith(std::optional<double> definite) const;
  Widths& widths();
  Floors floorsWithoutRatio();
  double withRatio(double width, double Floors::* floor);
  void layOutChildren(std::optional<double> height);
  Demand leafHeights() const;

  const protocol::Node& node_;
  const protocol::LayoutItem& item_;
  const Sizer& sizer_;
  WorkMeter& work_;
  Sizing sizing_;
  // It has a layout, and content that any box suits. A photo is sized as if it had no children.
  bool fitsChildren_ = false;
  bool boundedByCell_ = false;  // It is an image in a grid, with no width of its own.
  bool holdsRatio_ = false;     // It or a descendant has one, so its width may follow its height.
  bool readsHeight_ = false;    // A child's size depends on whether its height is definite.
  std::optional<BoxRatio> ratio_;
  protocol::Insets edges_;
  Size fixedPart_;
  std::vector<std::unique_ptr<LayoutNode>> children_;
  std::unique_ptr<Arrangement> arrangement_;  // Null if it has no children.

  protocol::Extent width_;
  protocol::Extent height_;
  std::optional<double> stretchedHeight_;
  bool widthIsStretched_ = false;
  double imageWidth_ = 0;  // If it sizes itself.

  // For the first HeightTerms that were asked about, and for the latest others.
  std::array<std::unique_ptr<Widths>, 2> widths_;
  std::optional<std::pair<double, HeightTerms>> laidOutFor_;
  Demand heightWithoutRatio_;
  Demand contentHeight_;
  std::unique_ptr<Demand> heightAtWantedWidth_;
  std::optional<std::pair<double, double>> baseline_;  // A height, and the baseline at it.

  Vec2 corner_;
  Size size_;
};

inline bool isInFlow(const protocol::Node& child, const Sizer& sizer) {
  return child.drawable.visible && !child.absolute && !child.item().inset &&
         !sizer.leavesParentPlane(child);
}

}  // namespace offstage::renderer
