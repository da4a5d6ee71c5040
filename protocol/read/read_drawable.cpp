#include <array>
#include <memory>
#include <vector>

#include "protocol/read/reading.hpp"

namespace offstage::protocol {
namespace {

constexpr Choice<bool> kCurveIsSpline[] = {{"linear", false}, {"spline", true}};

void readRectShape(Fields& fields, Content& content, ReadBudget& /*budget*/) {
  RectShape& rect = content.emplace<RectShape>();
  fields.read("radius", rect.radii, readRadii);
  readStyle(fields, rect.style);
}

void readEllipseShape(Fields& fields, Content& content, ReadBudget& /*budget*/) {
  readStyle(fields, content.emplace<EllipseShape>().style);
}

void readLineShape(Fields& fields, Content& content, ReadBudget& /*budget*/) {
  LineShape& line = content.emplace<LineShape>();
  fields.require("points", line.points, readPoints);
  fields.read("closed", line.closed, readBoolean);
  fields.choose("curve", line.spline, kCurveIsSpline);
  readStyle(fields, line.style);
}

void readPathShape(Fields& fields, Content& content, ReadBudget& budget) {
  PathShape& shape = content.emplace<PathShape>();
  fields.expect("d");
  if (const Json* data = fields.find("d")) shape.path = readPath(*data, budget);
  fields.read("fillRule", shape.fillRule, readFillRule);
  readStyle(fields, shape.style);
}

void readDots(Fields& fields, Content& content, ReadBudget& /*budget*/) {
  Points& dots = content.emplace<Points>();
  fields.require("points", dots.points, readPoints);
  fields.read("size", dots.size, readLength);
  fields.read("fill", dots.fill, readPaint);
}

void readBackdropBlur(Fields& fields, Content& content, ReadBudget& /*budget*/) {
  BackdropBlur& backdrop = content.emplace<BackdropBlur>();
  fields.read("blur", backdrop.blur, readLength);
  fields.read("radius", backdrop.radii, readRadii);
}

std::array<double, 16> readViewProjection(const Json& value) {
  std::array<double, 16> matrix{};
  const std::span<const Json> items =
      readTuple(value, matrix.size(), "16 numbers, column by column");
  for (size_t i = 0; i < matrix.size(); ++i) matrix[i] = readNumber(items[i]);
  return matrix;
}

std::shared_ptr<const ListView> readListView(Fields& fields) {
  ListView view;
  fields.read("viewport", view.viewport, readRect, kAnyNumber);
  fields.read("viewProjection", view.viewProjection, readViewProjection);
  fields.read("depthTest", view.depthTest, readBoolean);
  fields.read("snap", view.snap, readBoolean);
  if (!view.viewport && !view.viewProjection && !view.depthTest && !view.snap) return nullptr;
  return std::make_shared<const ListView>(view);
}

void readNestedList(Fields& fields, Content& content, ReadBudget& budget) {
  fields.expect("draw");
  DrawList& list = content.emplace<DrawList>();
  if (const Json* draw = fields.find("draw")) list = readDrawList(*draw, budget);
  list.view = readListView(fields);
}

constexpr Choice<ContentReader> kDrawableTypes[] = {
    {"rect", readRectShape},      {"ellipse", readEllipseShape}, {"line", readLineShape},
    {"path", readPathShape},      {"image", readImage},          {"text", readText},
    {"triangles", readTriangles}, {"points", readDots},          {"backdropBlur", readBackdropBlur},
    {"list", readNestedList},
};

void readBox(Fields& fields, Drawable& drawable) {
  fields.read("width", drawable.width.size, readLength);
  fields.read("height", drawable.height.size, readLength);
  fields.read("minWidth", drawable.width.min, readLength);
  fields.read("maxWidth", drawable.width.max, readLength);
  fields.read("minHeight", drawable.height.min, readLength);
  fields.read("maxHeight", drawable.height.max, readLength);
  fields.read("anchor", drawable.anchor, readVec2);
}

}  // namespace

ContentReader contentReaderFor(const Json& type, std::span<const std::string_view> otherTypes) {
  if (const ContentReader* reader = findChoice(type, kDrawableTypes)) return *reader;
  std::vector<std::string_view> names;
  for (const Choice<ContentReader>& choice : kDrawableTypes) names.push_back(choice.name);
  names.insert(names.end(), otherTypes.begin(), otherTypes.end());
  failChoice(type, names);
}

void readDrawable(Fields& fields, ContentReader readContent, Drawable& drawable,
                  ReadBudget& budget) {
  drawable.json = &fields.json();
  drawable.place = Place(fields.json());
  readContent(fields, drawable.content, budget);
  readBox(fields, drawable);
  readPlacement(fields, drawable.placement);
  fields.read("id", drawable.id, readString);
  fields.read("opacity", drawable.opacity, readFraction);
  fields.read("tint", drawable.tint, readColor);
  fields.read("blend", drawable.blend, readBlend);
  fields.read("visible", drawable.visible, readBoolean);
}

}  // namespace offstage::protocol
