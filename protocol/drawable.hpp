#pragma once

#include <array>
#include <limits>
#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include "protocol/paint.hpp"
#include "protocol/path.hpp"
#include "protocol/text.hpp"

namespace offstage {

class Json;
struct Operation;

using Radii = std::array<double, 4>;  // Clockwise from the top left.

struct Insets {
  double top = 0;
  double right = 0;
  double bottom = 0;
  double left = 0;
};

// A point is skewed, scaled, rotated, then moved.
struct Placement {
  Vec2 position;
  double rotation = 0;
  Vec2 scale{1, 1};
  Vec2 skew;
};

// What the document says about one side of a box.
struct Extent {
  std::optional<double> size;
  double min = 0;
  double max = std::numeric_limits<double>::infinity();

  // As in CSS, the minimum wins over the maximum.
  double bound(double value) const { return std::max(min, std::min(value, max)); }
  double resolve(double natural) const { return bound(size.value_or(natural)); }
};

struct Group {};

struct RectShape {
  Radii radii{};
  Style style;
};

struct EllipseShape {
  Style style;
};

struct LineShape {
  std::vector<Vec2> points;
  bool closed = false;
  bool spline = false;
  Style style;
};

struct PathShape {
  Path path;
  FillRule fillRule = FillRule::NonZero;
  Style style;
};

enum class Fit { Fill, Contain, Cover, None };
enum class Sampling { Smooth, Nearest };

struct Image {
  std::string_view src;
  std::optional<Rect> crop;
  Fit fit = Fit::Fill;
  Vec2 focus{0.5, 0.5};
  Radii radii{};
  Sampling sampling = Sampling::Smooth;
  bool flipX = false;
  bool flipY = false;
  std::optional<Shadow> shadow;
};

struct DrawList {
  std::vector<Operation> operations;  // The reader has checked that every pop has its push.
};

using Content =
    std::variant<Group, RectShape, EllipseShape, LineShape, PathShape, Image, Text, DrawList>;

// What both front ends paint. Its strings point into the parsed JSON.
struct Drawable {
  const Json* json = nullptr;  // Where it was written, for pointers in errors and traces.
  std::string_view id;
  Placement placement;
  Vec2 anchor;
  Extent width;
  Extent height;
  double opacity = 1;
  Color tint = kWhite;
  Blend blend = Blend::Normal;
  bool visible = true;
  Content content;
};

// A rounded rectangle, or a path.
struct ClipShape {
  Rect rect;
  Radii radii{};
  std::optional<Path> path;  // Already moved by the clip's x and y.
  FillRule fillRule = FillRule::NonZero;
};

struct LayerEffects {
  double blur = 0;  // Two sigmas.
  std::optional<Shadow> shadow;
};

struct PushTransform {
  std::variant<Placement, Affine> transform;
};
struct PushClip {
  const Json* json = nullptr;
  ClipShape shape;
};
struct PushTint {
  Color color = kWhite;
  bool inherit = true;
};
struct PushLayer {
  const Json* json = nullptr;
  std::string_view id;
  double opacity = 1;
  Blend blend = Blend::Normal;
  LayerEffects effects;
};
enum class Pop { Transform, Clip, Tint, Layer };

struct Operation {
  std::variant<Drawable, PushTransform, PushClip, PushTint, PushLayer, Pop> action;
};

}  // namespace offstage
