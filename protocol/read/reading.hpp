#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <utility>

#include "protocol/model/document.hpp"
#include "protocol/read/fields.hpp"

// What the parts of readDocument offer each other. A function that takes Fields reads some of an
// object's keys, and leaves the rest and finish() to its caller.
namespace offstage::protocol {

// When animations are sampled.
struct Moment {
  double time = 0;
  bool checksKeys = false;               // Also those that this time does not reach.
  std::shared_ptr<JsonBuilder> samples;  // Null until a node is animated.
};

// Keeps a document within the limits while it is read. `where` is blamed for passing one.
class ReadBudget {
 public:
  ReadBudget(const Limits& limits, Moment moment) : limits_(limits), moment_(std::move(moment)) {}

  const Limits& limits() const { return limits_; }
  Moment& moment() { return moment_; }
  size_t values() const { return values_; }
  void addNodes(const Json& where, size_t count);
  // For what reading adds to the JSON's own values: the points of paths, and spans' inheritance.
  void addValues(const Json& where, size_t count);
  // For the values that are read again to check the keys of animations.
  void addKeyChecks(const Json& where, size_t count);
  void descend(const Json& where);
  void ascend(size_t levels = 1) { depth_ -= static_cast<int64_t>(levels); }
  void noteLayout() { sawLayout_ = true; }
  bool sawLayout() const { return sawLayout_; }

 private:
  const Limits& limits_;
  Moment moment_;
  int64_t nodes_ = 0;
  int64_t values_ = 0;
  int64_t keyChecks_ = 0;
  int64_t depth_ = 0;
  bool sawLayout_ = false;
};

inline constexpr Choice<Sampling> kSamplings[] = {{"smooth", Sampling::Smooth},
                                                  {"nearest", Sampling::Nearest}};
inline constexpr Choice<Compression> kCompressions[] = {{"fast", Compression::Fast},
                                                        {"small", Compression::Small}};

// read_paint.cpp
Paint readPaint(const Json& value);
Shadow readShadow(const Json& value);
Blend readBlend(const Json& value);
void readStyle(Fields& fields, Style& style);  // Over what `style` already holds.

// read_geometry.cpp
Radii readRadii(const Json& value);
Rect readRect(const Json& value, const Range& corner);  // [x, y, width, height], not empty.
FillRule readFillRule(const Json& value);
Path readPath(const Json& value, ReadBudget& budget);
void readPlacement(Fields& fields, Placement& placement);
ClipShape readClipShape(Fields& fields, ReadBudget& budget);

// read_image.cpp
Insets readSlice(const Json& value);
void readImage(Fields& fields, Content& content, ReadBudget& budget);

// read_vertices.cpp
void readTriangles(Fields& fields, Content& content, ReadBudget& budget);
void readMesh(Fields& fields, Content& content, ReadBudget& budget);
// Checks that the arrays agree, and fills in absent indices. It comes after finish(), so that a
// misspelt "indices" is reported as that.
void completeVertices(Drawable& drawable);

// read_space.cpp
std::unique_ptr<Transform3d> readTransform3d(const Json& value);
Camera readCamera(const Json& value);
std::vector<Light> readLights(const Json& value);

// read_expectation.cpp
Expectation readExpectation(const Json& value);
const Json* readDocumentOrPath(const Json& value);  // An object that is read later, or a name.

// read_layout.cpp
std::unique_ptr<Layout> readLayout(const Json& value);

// read_text.cpp
void readText(Fields& fields, Content& content, ReadBudget& budget);
std::vector<FontDeclaration> readFonts(const Json& value);

// read_drawable.cpp
using ContentReader = void (*)(Fields& fields, Content& content, ReadBudget& budget);
// Looks up a drawable's `type`. An error also offers the `otherTypes` of the place it is in.
ContentReader contentReaderFor(const Json& type, std::span<const std::string_view> otherTypes);
void readDrawable(Fields& fields, ContentReader readContent, Drawable& drawable,
                  ReadBudget& budget);

// read_draw_list.cpp
DrawList readDrawList(const Json& value, ReadBudget& budget);
LayerEffects readLayerEffects(Fields& fields);

// read_animation.cpp
// The node as it is at the budget's moment, without `animate`. The moment owns it.
const Json& sampleNode(const Json& node, const Json& animate, ReadBudget& budget);

// read_scene.cpp
Node readScene(const Json& value, ReadBudget& budget);

}  // namespace offstage::protocol
