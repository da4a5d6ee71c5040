#pragma once

#include <array>

namespace offstage::protocol {

using Radii = std::array<double, 4>;  // Of the corners, clockwise from the top left.

// A width along each side: of padding, a border or a nine-slice.
struct Insets {
  double top = 0;
  double right = 0;
  double bottom = 0;
  double left = 0;

  double horizontal() const { return left + right; }
  double vertical() const { return top + bottom; }
};

}  // namespace offstage::protocol
