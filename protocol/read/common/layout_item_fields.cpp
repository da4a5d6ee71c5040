#include <memory>

#include "protocol/fields/rows.hpp"
#include "protocol/read/common/layout_fields.hpp"
#include "protocol/read/common/length_fields.hpp"

namespace offstage::protocol {
namespace {

LayoutItem& layoutItemOf(Node& node) { return layoutFieldsOf(node).item; }

// Pixels go to the drawable, so that a node with no percentage needs no more memory.
template <auto kExtent, auto kPixels, auto kPercentages, auto kPercent>
void readNodeSize(Node& node, const Json& value, ObjectReader& /*reader*/) {
  if (value.kind() == Json::Kind::Number) {
    (node.drawable.*kExtent).*kPixels = readLength(value);
  } else if (isAuto(value)) {
    failType(value, R"(a number, or a percentage such as "50%" (for auto, leave it out))");
  } else {
    (layoutItemOf(node).*kPercentages).*kPercent =
        readPercentage(value, kNotNegative, R"(a number, or a percentage such as "50%")");
  }
}

template <auto kPixels, auto kPercent>
constexpr auto kReadWidth = readNodeSize<&Drawable::width, kPixels, &LayoutItem::width, kPercent>;
template <auto kPixels, auto kPercent>
constexpr auto kReadHeight =
    readNodeSize<&Drawable::height, kPixels, &LayoutItem::height, kPercent>;

void readMinWidth(Node& node, const Json& value, ObjectReader& reader) {
  kReadWidth<&Extent::min, &Percentages::min>(node, value, reader);
  node.hasMinWidth = true;
}

void readMinHeight(Node& node, const Json& value, ObjectReader& reader) {
  kReadHeight<&Extent::min, &Percentages::min>(node, value, reader);
  node.hasMinHeight = true;
}

constexpr Kind kNodeSize{.name = "nodeSize",
                         .schema = R"({"anyOf": ["@length", "@item"]})",
                         .item = &kPercentage,
                         .traits = {.units = true}};

Margin readMargin(const Json& value) {
  constexpr std::string_view kForms =
      R"(a number, "auto", [vertical, horizontal] or [top, right, bottom, left])";
  const auto readSide = [](const Json& side) -> std::optional<double> {
    if (isAuto(side)) return std::nullopt;
    if (side.kind() != Json::Kind::Number) failType(side, R"(a number or "auto")");
    return readNumber(side);
  };
  const bool one = value.kind() == Json::Kind::Number || isAuto(value);
  const std::span<const Json> sides =
      one ? std::span(&value, 1)
          : readTuple(value, readArray(value, kForms).size() == 2 ? 2 : 4, kForms);
  const auto side = [&](size_t i) { return readSide(sides[i % sides.size()]); };
  return {side(0), side(1), side(2), side(3)};
}

constexpr Kind kMarginSide{.name = "marginSide",
                           .schema = R"({"anyOf": ["@number", {"const": "auto"}]})"};
constexpr KindOf<readMargin> kMargin{{
    .schema = R"({"default": 0, "anyOf": ["@item",
        {"type": "array", "items": "@item", "minItems": 2, "maxItems": 2, "examples": [[8, 16]]},
        {"type": "array", "items": "@item", "minItems": 4, "maxItems": 4,
         "examples": [[8, 16, 8, 16]]}]})",
    .item = &kMarginSide,
    .traits = {.implied = {4, 0}},
}};

void readCellSpan(Node& node, const Json& value, ObjectReader& /*reader*/) {
  LayoutItem& item = layoutItemOf(node);
  if (value.kind() == Json::Kind::Number) {
    item.columnSpan = readInteger(value, kTrackCounts);
    return;
  }
  const std::span<const Json> both = readTuple(value, 2, "a number of columns, or [columns, rows]");
  item.columnSpan = readInteger(both[0], kTrackCounts);
  item.rowSpan = readInteger(both[1], kTrackCounts);
}

constexpr auto kSpanCount = integer(kTrackCounts);
constexpr Kind kCellSpan{.schema = R"({"default": 1, "anyOf": ["@item",
        {"type": "array", "items": "@item", "minItems": 2, "maxItems": 2, "examples": [[2, 1]]}]})",
                         .item = &kSpanCount};

constexpr Row kEdgeOffsetRows[] = {
    field<&EdgeOffsets::top>("top", kEdgeOffset, "From the parent's top edge."),
    field<&EdgeOffsets::right>("right", kEdgeOffset, "From the parent's right edge."),
    field<&EdgeOffsets::bottom>("bottom", kEdgeOffset, "From the parent's bottom edge."),
    field<&EdgeOffsets::left>("left", kEdgeOffset, "From the parent's left edge."),
};
constexpr Table<EdgeOffsets> kEdgeOffsetFields{
    {.noun = "an inset", .manual = "layout.md#fields inset"}, kEdgeOffsetRows};

EdgeOffsets readEdgeOffsets(const Json& value, ReadContext& context) {
  if (value.kind() == Json::Kind::Object) return readObject<kEdgeOffsetFields>(value, context);
  if (value.kind() != Json::Kind::Number)
    failType(value, "a number, or {top, right, bottom, left}");
  const LayoutLength all{LayoutLength::Unit::Pixels, readNumber(value)};
  return {all, all, all, all};
}

constexpr KindOf<readEdgeOffsets> kEdgeOffsets{
    {.schema = R"({"anyOf": ["@number", "@object"]})", .table = &kEdgeOffsetFields}};

constexpr Row kLayoutItemRows[] = {
    fieldReadBy<kReadWidth<&Extent::size, &Percentages::size>>("width", kNodeSize, "Of its box."),
    fieldReadBy<kReadHeight<&Extent::size, &Percentages::size>>("height", kNodeSize, "Of its box."),
    fieldReadBy<readMinWidth>("minWidth", kNodeSize, "It wins over maxWidth."),
    fieldReadBy<kReadWidth<&Extent::max, &Percentages::max>>("maxWidth", kNodeSize,
                                                             "Bounds its box."),
    fieldReadBy<readMinHeight>("minHeight", kNodeSize, "It wins over maxHeight."),
    fieldReadBy<kReadHeight<&Extent::max, &Percentages::max>>("maxHeight", kNodeSize,
                                                              "Bounds its box."),
    field<layoutItemOf, &LayoutItem::aspectRatio>("aspectRatio", kAboveZero,
                                                  "Its width over its height."),
    field<&Node::grow>("grow", kLength, "Its share of the spare room in the parent's layout."),
    field<layoutItemOf, &LayoutItem::shrink>("shrink", kLength,
                                             "How readily it gives up room, as flex-shrink says."),
    field<layoutItemOf, &LayoutItem::basis>("basis", kBasis,
                                            "Its size before it grows or shrinks."),
    field<layoutItemOf, &LayoutItem::margin>(
        "margin", kMargin, R"(As padding is written, with negatives and "auto".)"),
    field<layoutItemOf, &LayoutItem::alignSelf>("alignSelf", choice<kLayoutAligns>(),
                                                "In place of the parent's align."),
    fieldReadBy<readCellSpan>("span", kCellSpan, "In a grid: columns, or [columns, rows]."),
    field<&Node::absolute>("absolute", kBoolean, "Keeps it out of the parent's layout."),
    field<layoutItemOf, &LayoutItem::inset>(
        "inset", kEdgeOffsets, "Places it from the parent's edges, out of its layout."),
};

}  // namespace

constexpr Table<Node> kLayoutItemFields{{.manual = "layout.md#fields"}, kLayoutItemRows};

LayoutFields& layoutFieldsOf(Node& node) {
  if (!node.layoutFields) node.layoutFields = std::make_unique<LayoutFields>();
  return *node.layoutFields;
}

}  // namespace offstage::protocol
