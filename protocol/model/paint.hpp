#pragma once

#include <array>
#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "protocol/base/color.hpp"
#include "protocol/base/geometry.hpp"

namespace offstage::protocol {

struct GradientStop {
  double offset = 0;
  Color color;
};

struct Gradient {
  enum class Kind : uint8_t { Linear, Radial, Conic };

  Kind kind = Kind::Linear;
  bool repeat = false;   // What lies from the first stop to the last, on both sides of them.
  bool byAngle = false;  // A linear one follows `angle` across the box, not `from` and `to`.
  // What is absent follows the box: top to bottom, from its centre to its farthest corner.
  std::optional<Vec2> from;
  std::optional<Vec2> to;
  std::optional<Vec2> center;
  std::optional<double> radius;
  double angle = 0;                 // Clockwise from straight up. A conic gradient starts there.
  std::vector<GradientStop> stops;  // At least one, ascending, from 0 to 1.
};

struct CornerColors {
  std::array<Color, 4> colors;  // Clockwise from the top left.
};

struct CssGradient;  // In css_gradient.hpp.

using Paint = std::variant<Color, Gradient, CornerColors, std::shared_ptr<const CssGradient>>;

enum class FillRule { NonZero, EvenOdd };
enum class Cap { Butt, Round, Square };
enum class Join { Miter, Round, Bevel };

// The shape of a stroke, apart from its paint.
struct Pen {
  double width = 1;
  Cap cap = Cap::Butt;
  Join join = Join::Miter;
  double miterLimit = 10;
  std::vector<double> dash;  // Empty, or lengths that are not negative and not all zero.
};

struct Shadow {
  Color color{0, 0, 0, 0.5F};
  double blur = 0;  // Two sigmas.
  Vec2 offset;
  double spread = 0;
  bool inset = false;
  // Cast by the drawable's box and never under it, as CSS box-shadow is, and not by its alpha.
  // Only such a shadow has `spread` or `inset`.
  bool ofBox = false;

  bool operator==(const Shadow&) const = default;
};

using Shadows = std::vector<Shadow>;  // The first is on top.

// The paint fields of a shape or a span of text.
struct Style {
  std::optional<Paint> fill;
  std::optional<Paint> stroke;
  Pen pen;
  Shadows shadows;
};

enum class Blend : uint8_t {
  Normal,
  Add,
  Screen,
  Multiply,
  Overlay,
  Darken,
  Lighten,
  ColorDodge,
  ColorBurn,
  HardLight,
  SoftLight,
  Difference,
  Exclusion,
  Hue,
  Saturation,
  Color,
  Luminosity,
};

}  // namespace offstage::protocol
