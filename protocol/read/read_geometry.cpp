#include "protocol/json/pointing.hpp"
#include "protocol/read/reading.hpp"

namespace offstage::protocol {
namespace {

constexpr Choice<FillRule> kFillRules[] = {{"nonzero", FillRule::NonZero},
                                           {"evenodd", FillRule::EvenOdd}};

Vec2 readScale(const Json& value) {
  if (value.kind() == Json::Kind::Array) return readVec2(value);
  if (value.kind() != Json::Kind::Number) failType(value, "a number or [x, y]");
  const double factor = readNumber(value);
  return {factor, factor};
}

}  // namespace

Radii readRadii(const Json& value) {
  if (value.kind() == Json::Kind::Number) {
    const double radius = readLength(value);
    return {radius, radius, radius, radius};
  }
  const std::span<const Json> radii =
      readTuple(value, 4, "a number, or four clockwise from the top left");
  return {readLength(radii[0]), readLength(radii[1]), readLength(radii[2]), readLength(radii[3])};
}

Rect readRect(const Json& value, const Range& corner) {
  const std::span<const Json> items = readTuple(value, 4, "[x, y, width, height]");
  const Vec2 origin{readNumberIn(items[0], corner), readNumberIn(items[1], corner)};
  const Size size{readPositive(items[2]), readPositive(items[3])};
  return Rect::fromSize(origin.x, origin.y, size.width, size.height);
}

FillRule readFillRule(const Json& value) { return readChoice(value, kFillRules); }

Path readPath(const Json& value, ReadBudget& budget) {
  const std::string_view data = readString(value);
  Path path = pointingAt(value, [&] { return parsePathData(data); });
  budget.addValues(value, path.points.size());
  return path;
}

void readPlacement(Fields& fields, Placement& placement) {
  fields.read("x", placement.position.x, readNumber);
  fields.read("y", placement.position.y, readNumber);
  fields.read("rotation", placement.rotation, readNumber);
  fields.read("scale", placement.scale, readScale);
  fields.read("skew", placement.skew, readVec2);
}

ClipShape readClipShape(Fields& fields, ReadBudget& budget) {
  ClipShape shape;
  Vec2 corner;
  Size size;
  fields.read("x", corner.x, readNumber);
  fields.read("y", corner.y, readNumber);
  fields.read("width", size.width, readLength);
  fields.read("height", size.height, readLength);
  fields.read("radius", shape.radii, readRadii);
  fields.read("fillRule", shape.fillRule, readFillRule);
  if (const Json* data = fields.find("d")) {
    fields.exclude("d", {"width", "height", "radius"});
    shape.path = readPath(*data, budget);
    for (Vec2& point : shape.path->points) point = point + corner;
  } else {
    fields.expect("width");
    fields.expect("height");
    shape.rect = Rect::fromSize(corner.x, corner.y, size.width, size.height);
  }
  return shape;
}

}  // namespace offstage::protocol
