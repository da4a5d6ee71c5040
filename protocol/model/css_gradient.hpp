#pragma once

#include <optional>
#include <vector>

#include "protocol/base/color_spaces.hpp"
#include "protocol/model/paint.hpp"

namespace offstage::protocol {

// Pixels plus a part of some whole. An angle is only a part, of a turn.
struct CssLength {
  double pixels = 0;
  double part = 0;

  bool operator==(const CssLength&) const = default;
  double of(double whole) const { return pixels + part * whole; }
};

// A gradient that was written as a CSS string. Much of it waits for a box, in which y points down.
struct CssGradient {
  enum class Reach { ClosestSide, FarthestSide, ClosestCorner, FarthestCorner };

  // One with no colour is a hint: where its neighbours are half mixed.
  struct Stop {
    std::optional<CssColor> color;  // In `space`.
    std::optional<CssLength> position;
  };

  Gradient::Kind kind = Gradient::Kind::Linear;
  bool repeat = false;
  double angle = 0;            // Clockwise from straight up.
  std::optional<Vec2> corner;  // In place of `angle`, the corner that it goes to: each is 1 or -1.
  std::array<CssLength, 2> center{CssLength{0, 0.5}, CssLength{0, 0.5}};
  bool circle = false;
  Reach reach = Reach::FarthestCorner;
  std::optional<std::array<CssLength, 2>> radii;  // In place of `reach`.
  ColorSpace space = ColorSpace::Srgb;            // In which colours mix.
  HuePath huePath = HuePath::Shorter;
  std::vector<Stop> stops;  // At least one. A hint has a position, and lies between two colours.
};

}  // namespace offstage::protocol
