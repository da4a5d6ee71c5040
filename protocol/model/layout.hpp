#pragma once

namespace offstage::protocol {

enum class LayoutDirection { Row, Column };
enum class LayoutAlign { Start, Center, End, Stretch };
enum class LayoutJustify { Start, Center, End, SpaceBetween };

struct Padding {
  double top = 0;
  double right = 0;
  double bottom = 0;
  double left = 0;

  double horizontal() const { return left + right; }
  double vertical() const { return top + bottom; }
};

// How a node places its children.
struct Layout {
  LayoutDirection direction = LayoutDirection::Row;
  LayoutAlign align = LayoutAlign::Start;
  LayoutJustify justify = LayoutJustify::Start;
  bool wrap = false;
  double gap = 0;
  Padding padding;
};

}  // namespace offstage::protocol
