#pragma once

#include <optional>
#include <vector>

#include "protocol/model/box.hpp"

namespace offstage::protocol {

enum class LayoutDirection { Row, Column, RowReverse, ColumnReverse };
enum class LayoutAlign { Start, Center, End, Stretch, Baseline };
enum class LayoutJustify { Start, Center, End, SpaceBetween, SpaceAround, SpaceEvenly };

// An absent side is "auto".
struct Margin {
  std::optional<double> top = 0;
  std::optional<double> right = 0;
  std::optional<double> bottom = 0;
  std::optional<double> left = 0;
};

// A length that may depend on the room around it.
struct LayoutLength {
  enum class Unit {
    Auto,
    Pixels,
    Percent,
    Share,       // "1fr", which is never less than its content.
    EqualShare,  // One of a count of tracks, whatever its content.
  };

  // Absent if it is a share, "auto", or a percentage of a length that is not known.
  std::optional<double> in(std::optional<double> whole) const {
    if (unit == Unit::Pixels) return value;
    if (unit == Unit::Percent && whole) return *whole * value / 100;
    return std::nullopt;
  }

  Unit unit = Unit::Auto;
  double value = 0;
};

// Distances from the parent's edges.
struct EdgeOffsets {
  LayoutLength top;
  LayoutLength right;
  LayoutLength bottom;
  LayoutLength left;
};

// How a node places its children.
struct Layout {
  bool isGrid() const { return !columns.empty() || !rows.empty(); }
  bool isRow() const {
    return direction == LayoutDirection::Row || direction == LayoutDirection::RowReverse;
  }
  bool isReversed() const {
    return direction == LayoutDirection::RowReverse || direction == LayoutDirection::ColumnReverse;
  }

  LayoutDirection direction = LayoutDirection::Row;
  // A grid has other defaults for these two than a row or a column.
  std::optional<LayoutAlign> align;
  std::optional<LayoutJustify> justify;
  bool wrap = false;
  double rowGap = 0;  // Between one row and the next.
  double columnGap = 0;
  Insets padding;
  std::vector<LayoutLength> columns;
  std::vector<LayoutLength> rows;
};

// The parts of an Extent that are given as percentages, and so are not in it.
struct Percentages {
  std::optional<double> size;
  std::optional<double> min;
  std::optional<double> max;

  bool any() const { return size || min || max; }
};

// How a node is sized and placed in its parent.
struct LayoutItem {
  Percentages width;
  Percentages height;
  Margin margin;
  std::optional<LayoutAlign> alignSelf;
  std::optional<double> shrink;
  LayoutLength basis;
  std::optional<double> aspectRatio;
  int columnSpan = 1;
  int rowSpan = 1;
  std::optional<EdgeOffsets> inset;
};

// Both share one pointer in a node.
struct LayoutFields {
  std::optional<Layout> layout;
  LayoutItem item;
};

inline constexpr LayoutItem kPlainItem;

}  // namespace offstage::protocol
