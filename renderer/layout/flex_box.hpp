#pragma once

#include <optional>
#include <vector>

#include "renderer/layout/flex_line.hpp"
#include "renderer/layout/sizer.hpp"
#include "renderer/support/work_meter.hpp"

namespace offstage::renderer {

// A node that takes part in a layout, with its children that do.
//
// Widths never wait for heights, except in a column that wraps. So the constructor gathers widths
// from the leaves up, setWidth() hands them down and brings heights back, and setHeight() hands
// those down. Each keeps what it found, and visits a box once however deep it lies.
class FlexBox {
 public:
  // Sizes the node by its own fields and its content, whose text wraps to stay within `room`, and
  // places all its descendants in the flow.
  static FlexBox layOut(const protocol::Node& root, double room, const Sizer& sizer,
                        WorkMeter& work);

  const protocol::Node& node() const { return *node_; }
  const std::vector<FlexBox>& children() const { return children_; }
  Vec2 corner() const { return corner_; }  // From the parent's top left, y down.
  Size size() const { return size_; }
  bool wraps() const { return sizing_ == Sizing::Wraps; }
  bool hasContentHeight() const { return size_.height == height_.resolve(contentHeight_.wanted); }

 private:
  struct Heights {
    double wanted = 0;
    Floors floors;
  };

  FlexBox(const protocol::Node& node, const Sizer& sizer, WorkMeter& work, const FlexBox* parent);

  bool isRow() const { return layout_->direction == protocol::LayoutDirection::Row; }
  Size measure(const protocol::Extent& width, const protocol::Extent& height) const {
    return sizer_->measure(node_->drawable, width, height).size;
  }
  void sizeByAspect(const FlexBox* parent);
  bool takesWhatIsLeft(const protocol::Extent& side) const;
  bool followsAspect() const;
  double widestContent();
  double wrappedColumnsWidth();
  Floors contentFloors();
  Floors widthFloors();
  double forcedWidth();
  double forcedHeight() const;
  double widthIn(double room, bool stretched);
  double heightIn(double room, bool stretched) const;
  std::vector<FlexItem> mainItems() const;

  void setWidth(double width);
  Heights leafHeights() const;
  Heights rowHeights();
  Heights columnHeights();

  void setHeight(double height);
  void flexColumn();
  void placeChildren();

  const protocol::Node* node_;
  const Sizer* sizer_;
  WorkMeter* work_;
  Sizing sizing_;
  const protocol::Layout* layout_;  // Null for a leaf.
  // It has a layout, and content that any box suits. A photo is sized as if it had no children.
  bool fitsChildren_;
  protocol::Extent width_;
  protocol::Extent height_;
  std::vector<FlexBox> children_;
  std::vector<FlexLine> lines_;

  double contentWidth_ = 0;              // With nothing wrapped.
  std::optional<Floors> contentFloors_;  // Found on demand, as few boxes have to shrink.
  std::optional<double> heightsAreFor_;  // The width that `contentHeight_` holds for.
  Heights contentHeight_;

  Vec2 corner_;
  Size size_;
};

inline bool isInFlow(const protocol::Node& child, const Sizer& sizer) {
  return child.drawable.visible && !child.absolute && !sizer.leavesParentPlane(child);
}

}  // namespace offstage::renderer
