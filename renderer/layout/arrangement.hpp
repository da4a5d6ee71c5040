#pragma once

#include <optional>

#include "renderer/layout/sizer.hpp"

namespace offstage::renderer {

// What content asks for along one axis.
struct Demand {
  Demand plus(double length) const { return {wanted + length, floors.plus(length)}; }

  double wanted = 0;
  Floors floors;
};

// The inside of a box, without its padding and border.
struct InnerRoom {
  double width = 0;
  std::optional<double> height;  // Absent if it waits for the children.
};

// Sizes and places the children of one node, as a row, a column or a grid. Every length here is
// without the node's padding and border.
class Arrangement {
 public:
  virtual ~Arrangement() = default;

  // With nothing wrapped.
  virtual double contentWidth(std::optional<double> height) = 0;
  virtual Floors contentFloors(std::optional<double> height) = 0;

  // Gives the children their widths, and returns the height that they then need. The two below
  // follow it.
  virtual Demand setWidth(const InnerRoom& room) = 0;
  // Where the first line of text would lie at this height. It changes no child.
  virtual double baselineAt(double height) = 0;
  // Gives the children their heights, and their places from `corner`.
  virtual void place(Vec2 corner, Size room, bool definite) = 0;
};

}  // namespace offstage::renderer
