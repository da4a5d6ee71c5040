#pragma once

#include <span>
#include <vector>

#include "renderer/layout/axis/flex_line.hpp"
#include "renderer/layout/layout_node.hpp"

namespace offstage::renderer {

// A row or a column, which has at least one child.
class FlexArrangement final : public Arrangement {
 public:
  explicit FlexArrangement(const LayoutNode& owner);

  double contentWidth(std::optional<double> height) override;
  Floors contentFloors(std::optional<double> height) override;
  Demand setWidth(const InnerRoom& room) override;
  double baselineAt(double height) override;
  void place(Vec2 corner, Size room, bool definite) override;

 private:
  struct VerticalPlace {
    double top = 0;
    double height = 0;
  };

  LayoutNode& child(size_t i) const { return *owner_.children()[i]; }
  size_t count() const { return owner_.children().size(); }
  protocol::LayoutAlign alignOf(const LayoutNode& child) const;
  bool stretches(const LayoutNode& child) const;
  bool sitsOnBaseline(const LayoutNode& child) const;

  void surroundChildren(std::optional<double> width, std::optional<double> height);
  FlexItem itemOf(LayoutNode& child, std::optional<double> room) const;
  void addFloors(LayoutNode& child, FlexItem& item) const;
  // Sets `items_` and `lines_`. `room` is what a percentage is taken of.
  void breakLines(std::optional<double> room, double length);
  void flexLines(double room);
  double widthAskedBy(LayoutNode& child, double width) const;
  double tallestColumn() const;
  double wrappedColumnsWidth(std::optional<double> height);
  Demand rowHeights();
  Demand columnHeights();

  std::vector<double> thicknessesOfLines(std::vector<double> wanted, double room) const;
  std::vector<VerticalPlace> placesInRows(double height) const;
  std::vector<VerticalPlace> placesInColumns(double height);
  void placeRows(Vec2 corner, Size room);
  void placeColumns(Vec2 corner, Size room, bool definite);

  // What the children of one line of a row need.
  struct RowLine {
    double height = 0;
    std::optional<double> baseline;  // Of those that sit on it.
  };

  const LayoutNode& owner_;
  const protocol::Layout& layout_;
  bool isRow_;
  double mainGap_;
  double crossGap_;
  bool hasShrinkFactors_;  // They decide who gives way, in place of text going first.

  InnerRoom room_;
  double wantedHeight_ = 0;
  std::vector<FlexItem> items_;
  std::vector<FlexLine> lines_;
  std::vector<RowLine> rowLines_;
  std::vector<double> baselines_;  // Of each child that sits on one, from its top.
};

}  // namespace offstage::renderer
