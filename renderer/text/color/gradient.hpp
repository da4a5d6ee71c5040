#pragma once

#include <variant>
#include <vector>

#include "protocol/base/color.hpp"
#include "protocol/base/geometry.hpp"

namespace offstage::renderer {

// A colour for every point of the plane, as the COLR table defines it.
struct GlyphGradient {
  enum class Extend { Pad, Repeat, Reflect };

  struct Stop {
    double offset = 0;
    Color color;
  };

  struct Solid {};
  struct Linear {
    Vec2 from;
    Vec2 to;
    Vec2 across;  // Colours are constant along the line from `from` to here.
  };
  struct Radial {
    Vec2 from;
    double fromRadius = 0;
    Vec2 to;
    double toRadius = 0;
  };
  struct Sweep {
    Vec2 center;
    double fromDegrees = 0;  // From the x axis towards the y axis.
    double toDegrees = 0;
  };

  // Transparent where the gradient is not defined.
  Color colorAt(Vec2 point) const;

  std::variant<Solid, Linear, Radial, Sweep> shape;
  std::vector<Stop> stops;  // Sorted, and at least one.
  Extend extend = Extend::Pad;
};

}  // namespace offstage::renderer
