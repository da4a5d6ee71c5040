#include "protocol/read/common/geometry_fields.hpp"

#include <array>
#include <optional>

#include "protocol/base/blame.hpp"
#include "protocol/fields/basic_kinds.hpp"
#include "protocol/fields/rows.hpp"

namespace offstage::protocol {
namespace {

std::array<double, 4> readOneOrFourLengths(const Json& value, std::string_view forms) {
  if (value.kind() == Json::Kind::Number) {
    const double all = readLength(value);
    return {all, all, all, all};
  }
  const std::span<const Json> four = readTuple(value, 4, forms);
  return {readLength(four[0]), readLength(four[1]), readLength(four[2]), readLength(four[3])};
}

Vec2 readScale(const Json& value) {
  if (value.kind() == Json::Kind::Array) return readVec2(value);
  if (value.kind() != Json::Kind::Number) failType(value, "a number or [x, y]");
  const double factor = readNumber(value);
  return {factor, factor};
}

constexpr KindOf<readScale> kScale{{
    .schema = R"({"anyOf": ["@number", "@vector"], "default": 1})",
    .traits = {.implied = {2, 1}},
}};

constexpr Row kPlacementRows[] = {
    field<&Placement::position, &Vec2::x>("x", kNumber, "Moves it to the right."),
    field<&Placement::position, &Vec2::y>("y", kNumber, "Moves it along the y axis."),
    field<&Placement::rotation>("rotation", kNumber, "Degrees, clockwise."),
    field<&Placement::scale>("scale", kScale, "One factor, or those along x and y."),
    field<&Placement::skew>("skew", kVector, "Degrees along x and y.")
        .withTraits({.implied = {2, 0}}),
};

struct WrittenClip {
  Vec2 corner;
  std::optional<double> width;
  std::optional<double> height;
  ClipShape shape;
};

void readClipPath(WrittenClip& clip, const Json& value, ObjectReader& reader) {
  reader.exclude("d", {"width", "height", "radius"});
  clip.shape.path = readPath(value, reader.context());
  for (Vec2& point : clip.shape.path->points) point = point + clip.corner;
}

constexpr Row kWrittenClipRows[] = {
    field<&WrittenClip::corner, &Vec2::x>("x", kNumber, "Moves the shape to the right."),
    field<&WrittenClip::corner, &Vec2::y>("y", kNumber, "Moves the shape along the y axis."),
    field<&WrittenClip::width>("width", kLength, "Of the rectangle."),
    field<&WrittenClip::height>("height", kLength, "Of the rectangle."),
    field<&WrittenClip::shape, &ClipShape::radii>("radius", kRadii),
    field<&WrittenClip::shape, &ClipShape::fillRule>("fillRule", kFillRule),
    fieldReadBy<readClipPath>("d", kPathData),
};
constexpr Table<WrittenClip> kWrittenClipFields{
    {.manual = "scene.md#clips",
     .schema = R"({"if": {"required": ["d"]}, "else": {"required": ["width", "height"]}})"},
    kWrittenClipRows};

void readClipShape(ClipShape& shape, ObjectReader& reader) {
  WrittenClip clip;
  reader.read(kWrittenClipFields, clip);
  shape = std::move(clip.shape);
  if (shape.path) return;
  reader.expect("width");
  reader.expect("height");
  shape.rect =
      Rect::fromSize(clip.corner.x, clip.corner.y, clip.width.value_or(0), clip.height.value_or(0));
}

constexpr Row kClipShapeRows[] = {step<readClipShape>(kWrittenClipFields)};

}  // namespace

constexpr Table<Placement> kPlacementFields{
    {.name = "placement", .manual = "drawables.md#common-fields"}, kPlacementRows};

constexpr Table<ClipShape> kClipShapeFields{
    {.name = "clipShape", .description = "A rounded rectangle, or the path `d`."}, kClipShapeRows};

Radii readRadii(const Json& value) {
  return readOneOrFourLengths(value, "a number, or four clockwise from the top left");
}

Insets readSlice(const Json& value) {
  const auto [top, right, bottom, left] =
      readOneOrFourLengths(value, "a number or [top, right, bottom, left]");
  return {top, right, bottom, left};
}

Rect readRect(const Json& value, const Range& corner) {
  const std::span<const Json> items = readTuple(value, 4, "[x, y, width, height]");
  const Vec2 origin{readNumberIn(items[0], corner), readNumberIn(items[1], corner)};
  const Size size{readPositive(items[2]), readPositive(items[3])};
  return Rect::fromSize(origin.x, origin.y, size.width, size.height);
}

Path readPath(const Json& value, ReadContext& context) {
  const std::string_view data = readString(value);
  Path path = blame(Place(value), [&] { return parsePathData(data); });
  context.addValues(value, path.points.size());
  return path;
}

}  // namespace offstage::protocol
