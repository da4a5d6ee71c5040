#include "protocol/read/common/layout_fields.hpp"

#include <fmt/core.h>

#include "protocol/fields/basic_kinds.hpp"
#include "protocol/fields/rows.hpp"
#include "protocol/read/common/length_fields.hpp"

namespace offstage::protocol {
namespace {

constexpr Choice<LayoutDirection> kLayoutDirections[] = {
    {"row", LayoutDirection::Row},
    {"column", LayoutDirection::Column},
    {"row-reverse", LayoutDirection::RowReverse},
    {"column-reverse", LayoutDirection::ColumnReverse}};
constexpr Choice<LayoutJustify> kLayoutJustifies[] = {
    {"start", LayoutJustify::Start},
    {"center", LayoutJustify::Center},
    {"end", LayoutJustify::End},
    {"space-between", LayoutJustify::SpaceBetween},
    {"space-around", LayoutJustify::SpaceAround},
    {"space-evenly", LayoutJustify::SpaceEvenly}};

void readGaps(Layout& layout, const Json& value, ObjectReader& /*reader*/) {
  const std::span<const Json> gaps = value.kind() == Json::Kind::Number
                                         ? std::span(&value, 1)
                                         : readTuple(value, 2, "a number or [row, column]");
  layout.rowGap = readLength(gaps.front());
  layout.columnGap = readLength(gaps.back());
}

constexpr Kind kGaps{.schema = R"({"default": 0, "anyOf": ["@length",
        {"type": "array", "items": "@length", "minItems": 2, "maxItems": 2, "examples": [[8, 16]]}]})",
                     .traits = {.implied = {2, 0}}};

std::vector<LayoutLength> readGridTracks(const Json& value, ReadContext& context) {
  std::vector<LayoutLength> tracks;
  if (value.kind() == Json::Kind::Number) {
    const int count = readInteger(value, kTrackCounts);
    context.addValues(value, count);
    tracks.assign(count, {LayoutLength::Unit::EqualShare, 1});
    return tracks;
  }
  const std::span<const Json> items =
      readArray(value, R"(a count, or an array such as [120, "25%", "1fr", "auto"])");
  if (!kTrackCounts.holds(static_cast<double>(items.size()))) {
    failValue(value, fmt::format("from 1 to {} tracks", kTrackCounts.max));
  }
  for (const Json& item : items) tracks.push_back(readTrackLength(item));
  return tracks;
}

constexpr KindOf<readGridTracks> kGridTracks{{
    .name = "gridTracks",
    .schema = R"json({"anyOf": [{"$ref": "@integer", "minimum": 1, "maximum": 1000},
        {"type": "array", "minItems": 1, "maxItems": 1000, "examples": [[120, "1fr"]],
         "items": {"anyOf": ["@length", "@item", {"const": "auto"},
             {"type": "string", "pattern": "^([-+.0-9eE]+|\\{\\{[^{}]+\\}\\})fr$"}]}}]})json",
    .item = &kPercentage,
    .traits = {.units = true},
}};

void checkGridDirection(Layout& layout, ObjectReader& reader) {
  if (!layout.isGrid() || !layout.isReversed()) return;
  failValue(*reader.find("direction"), R"("row" or "column" in a grid)");
}

constexpr Row kLayoutRows[] = {
    field<&Layout::direction>("direction", choice<kLayoutDirections>(), "The main axis."),
    field<&Layout::align>("align", choice<kLayoutAligns>(),
                          "Across the main axis: start, or in a grid stretch, unless given."),
    field<&Layout::justify>("justify", choice<kLayoutJustifies>(), "Along the main axis."),
    field<&Layout::wrap>("wrap", kBoolean, "Children that do not fit start a new line."),
    fieldReadBy<readGaps>("gap", kGaps, "One for both, or [between rows, between columns]."),
    field<&Layout::padding>("padding", kPadding),
    field<&Layout::columns>("columns", kGridTracks, "Makes a grid: a count, or each one's width."),
    field<&Layout::rows>("rows", kGridTracks, "Makes a grid: a count, or each one's height."),
    step<checkGridDirection>(),
};

}  // namespace

constexpr Table<Layout> kLayoutFields{{.noun = "a layout", .manual = "layout.md#fields"},
                                      kLayoutRows};

Insets readPadding(const Json& value) {
  constexpr std::string_view kForms =
      "a number, [vertical, horizontal] or [top, right, bottom, left]";
  if (value.kind() == Json::Kind::Number) {
    const double all = readLength(value);
    return {all, all, all, all};
  }
  const size_t count = readArray(value, kForms).size() == 2 ? 2 : 4;
  const std::span<const Json> sides = readTuple(value, count, kForms);
  const auto side = [&](size_t i) { return readLength(sides[i % count]); };
  return {side(0), side(1), side(2), side(3)};
}

}  // namespace offstage::protocol
