#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include "protocol/model/paint.hpp"
#include "protocol/model/path.hpp"
#include "renderer/image/bitmap.hpp"

// What an SVG file comes to, with no style, unit or reference left in it. What the file uses twice
// is shared. A null node draws nothing.
namespace offstage::renderer::svg {

struct Node;
struct Filter;
using NodePtr = std::shared_ptr<const Node>;

struct Gradient {
  enum class Spread { Pad, Reflect, Repeat };
  struct Stop {
    double offset;
    Color color;
  };

  bool radial = false;
  Vec2 from;
  Vec2 to;
  double fromRadius = 0;
  double toRadius = 0;
  Spread spread = Spread::Pad;
  std::shared_ptr<const std::vector<Stop>> stops;
};

struct Pattern {
  Size tile;  // Its corner is the origin.
  NodePtr content;
};

// A gradient or a pattern if there is one, of which `color` gives only the opacity.
struct Paint {
  Color color;
  std::shared_ptr<const Gradient> gradient;
  std::shared_ptr<const Pattern> pattern;
  Affine transform;  // From their space to the shape's.
};

struct Stroke {
  Paint paint;
  protocol::Pen pen;
  double dashOffset = 0;
  bool scales = true;  // Otherwise the pen is in the units of the whole picture.
};

struct Outline {
  explicit Outline(protocol::Path from);

  protocol::Path path;
  Rect bounds;
};

using OutlinePtr = std::shared_ptr<const Outline>;

struct Shape {
  OutlinePtr outline;
  std::optional<Paint> fill;
  std::shared_ptr<const Stroke> stroke;
  protocol::FillRule rule = protocol::FillRule::NonZero;
  bool strokeFirst = false;
  bool smooth = true;
};

struct Image {
  std::shared_ptr<const StraightImage> pixels;
  Rect area;
  bool smooth = true;
};

struct Group {
  Affine transform;
  std::vector<NodePtr> children;
};

struct Cropped {
  NodePtr child;
  Rect rect;
};

struct Masked {
  // A Clip is an Alpha mask that is opaque wherever it draws.
  enum class Kind { Alpha, Luminance, Clip };

  NodePtr child;
  NodePtr mask;
  Kind kind;
};

// clang-format off
enum class Blend {
  Normal, Multiply, Screen, Overlay, Darken, Lighten, ColorDodge, ColorBurn, HardLight, SoftLight,
  Difference, Exclusion, Hue, Saturation, Color, Luminosity, Add, In, Out, Atop, Xor
};
// clang-format on

// As in mix-blend-mode, or else as an operator of feComposite.
std::string_view nameOf(Blend blend);

// Drawn apart, and then as one.
struct Layer {
  NodePtr child;
  double opacity = 1;
  Blend blend = Blend::Normal;
};

struct Filtered {
  NodePtr child;
  std::shared_ptr<const Filter> filter;
};

struct Node {
  std::variant<Shape, Image, Group, Cropped, Masked, Layer, Filtered> content;
  Rect ink;                 // Contains all that it draws.
  std::optional<Rect> box;  // SVG's bounding box, which may have no area.
  bool blends = false;      // Something in it blends with what lies behind it.
  double leaves = 1;        // How many shapes and images it draws.
  int depth = 1;
};

// These work out the rest of a node, and may return a simpler one that draws the same.
// They throw LimitExceeded if it is nested too deeply.
NodePtr makeNode(Shape shape);
NodePtr makeNode(Image image);
NodePtr makeNode(Group group);
NodePtr makeNode(Cropped cropped);
NodePtr makeNode(Masked masked);
NodePtr makeNode(Layer layer);
NodePtr makeNode(Filtered filtered);

NodePtr transformed(NodePtr node, const Affine& transform);
// The same drawing with another bounding box.
NodePtr withBox(const NodePtr& node, const std::optional<Rect>& box);
std::optional<Rect> boxOf(const NodePtr& node);
Rect inkOf(const NodePtr& node);

OutlinePtr outlineOf(protocol::Path path);
OutlinePtr outlineOf(const Rect& rect);

}  // namespace offstage::renderer::svg
