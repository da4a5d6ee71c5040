#pragma once

#include <variant>

#include "protocol/json/json.hpp"

namespace offstage::protocol {

struct LinearEase {};

// As CSS cubic-bezier().
struct BezierEase {
  double x1, y1, x2, y2;
};

// As CSS steps().
struct StepsEase {
  double count = 1;
  bool jumpsAtStart = false;
  bool jumpsAtEnd = true;
};

// One of Robert Penner's curves.
struct PennerEase {
  enum class Family { Sine, Quad, Cubic, Quart, Quint, Expo, Circ, Back, Elastic, Bounce };
  enum class Ends { In, Out, InOut };

  Family family;
  Ends ends;
};

using Easing = std::variant<LinearEase, BezierEase, StepsEase, PennerEase>;

Easing readEasing(const Json& value);

// How far the value has gone when `progress`, between 0 and 1, of the time has. It may overshoot.
double ease(const Easing& easing, double progress);

}  // namespace offstage::protocol
