#pragma once

#include <array>
#include <limits>
#include <memory>
#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include "protocol/base/place.hpp"
#include "protocol/model/box.hpp"
#include "protocol/model/paint.hpp"
#include "protocol/model/path.hpp"
#include "protocol/model/space.hpp"
#include "protocol/model/text.hpp"

namespace offstage::protocol {

struct Operation;
// These are in effects.hpp. Few drawables have them, so they are behind pointers.
struct FilterAndMask;
struct ImagePaints;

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

// It lies inside the box of its rect or image.
struct Border {
  Insets widths{1, 1, 1, 1};
  Paint fill = kBlack;
};

struct RectShape {
  Radii radii{};
  Style style;
  std::shared_ptr<const Border> border;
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

struct Progress {
  enum class Kind { Bar, Radial };
  enum class Side { Left, Top, Right, Bottom };

  double value = 1;
  Kind kind = Kind::Bar;
  std::optional<Side> from;  // Absent: left for a bar, top for a radial sweep.
  bool reverse = false;
};

struct Image {
  std::string_view src;
  std::string_view fallback;  // Empty if there is none.
  std::optional<std::string_view> frame;
  std::string_view page;  // Empty: the file that the atlas names.
  std::optional<Rect> crop;
  Fit fit = Fit::Fill;
  Vec2 focus{0.5, 0.5};
  bool findsFocus = false;  // "focus": "auto".
  bool enlarge = true;
  Radii radii{};
  Sampling sampling = Sampling::Smooth;
  std::optional<Insets> slice;
  bool repeat = false;
  std::optional<Progress> progress;
  std::shared_ptr<ImagePaints> paints;
  std::optional<bool> play;  // Absent: only if the document takes its frames from this image.
  bool flipX = false;
  bool flipY = false;
  Shadows shadows;
  std::shared_ptr<const Border> border;
};

struct Triangles {
  std::vector<Vec2> positions;
  std::vector<uint32_t> indices;  // Whole triangles, in range. The reader fills in absent ones.
  std::vector<Color> colors;      // Empty, or one a vertex.
  std::vector<Vec2> uvs;          // One a vertex if there is a src. (0, 0) is its top left.
  std::optional<std::string_view> src;
  std::optional<Paint> fill;
};

struct Points {
  std::vector<Vec2> points;
  double size = 1;  // The diameter.
  std::optional<Paint> fill;
};

struct QrCode {
  enum class Level { Low, Medium, Quartile, High };

  std::string_view text;
  Level level = Level::Medium;
  int quiet = 4;  // The empty margin, in modules.
  Paint fill = kBlack;
};

struct TileMap {
  std::string_view src;
  std::optional<std::vector<std::string_view>> layers;  // Absent: those that the map shows.
  Sampling sampling = Sampling::Smooth;
};

// These are in emitter.hpp.
struct Emitter;
struct EmitterPath;

struct Particles {
  struct Setting {
    double Emitter::* member;
    double value;
  };

  std::optional<std::string_view> src;
  // These three take the place of what the file says.
  std::vector<Setting> settings;
  std::optional<std::string_view> textureFileName;
  std::optional<std::string_view> textureImageData;
  std::shared_ptr<const EmitterPath> path;  // Null unless its x or y is animated.
  double time = 0;                          // The document's.
  int seed = 0;
  bool isPlaced = false;  // It has an x or a y, so the emitter's own position does not count.
};

struct BackdropBlur {
  double blur = 0;  // Two sigmas.
  Radii radii{};
};

// How a nested list's coordinates reach the picture, and whether it tests depth.
struct ListView {
  std::optional<Rect> viewport;
  std::optional<std::array<double, 16>> viewProjection;
  bool depthTest = false;
  bool snap = false;
};

struct DrawList {
  std::vector<Operation> operations;     // The reader has checked that every pop has its push.
  std::shared_ptr<const ListView> view;  // Null if none of its fields is given.
};

using Content =
    std::variant<Group, RectShape, EllipseShape, LineShape, PathShape, Image, Text, DrawList,
                 Triangles, Points, QrCode, TileMap, Particles, BackdropBlur, Mesh>;

// What scenes and draw lists both paint. Its strings point into its DocumentSource.
struct Drawable {
  Place place;
  std::string_view id;
  Placement placement;
  Vec2 anchor;
  Extent width;
  Extent height;
  double opacity = 1;
  Color tint = kWhite;
  Blend blend = Blend::Normal;
  bool visible = true;
  std::shared_ptr<FilterAndMask> filterAndMask;
  Content content;
};

// A rounded rectangle, or a path.
struct ClipShape {
  Rect rect;
  Radii radii{};
  std::optional<Path> path;  // Already moved by the clip's x and y.
  FillRule fillRule = FillRule::NonZero;
};

// What a blur finds beyond the content.
enum class Edges { Fade, Clamp };

struct LayerEffects {
  double blur = 0;  // Two sigmas.
  std::optional<Shadow> shadow;
  Edges edges = Edges::Fade;
};

struct PushTransform {
  std::variant<Placement, Affine> transform;
};
struct PushClip {
  Place place;
  ClipShape shape;
};
struct PushTint {
  Color color = kWhite;
  bool inherit = true;
};
struct PushLayer {
  Place place;
  std::string_view id;
  double opacity = 1;
  Blend blend = Blend::Normal;
  LayerEffects effects;
  std::shared_ptr<FilterAndMask> filterAndMask;
};
enum class Pop { Transform, Clip, Tint, Layer };

struct Operation {
  std::variant<Drawable, PushTransform, PushClip, PushTint, PushLayer, Pop> action;
};

}  // namespace offstage::protocol
