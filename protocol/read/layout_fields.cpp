#include "protocol/read/layout_fields.hpp"

#include "protocol/fields/basic_kinds.hpp"
#include "protocol/fields/rows.hpp"

namespace offstage::protocol {
namespace {

constexpr Choice<LayoutDirection> kLayoutDirections[] = {{"row", LayoutDirection::Row},
                                                         {"column", LayoutDirection::Column}};
constexpr Choice<LayoutAlign> kLayoutAligns[] = {{"start", LayoutAlign::Start},
                                                 {"center", LayoutAlign::Center},
                                                 {"end", LayoutAlign::End},
                                                 {"stretch", LayoutAlign::Stretch}};
constexpr Choice<LayoutJustify> kLayoutJustifies[] = {
    {"start", LayoutJustify::Start},
    {"center", LayoutJustify::Center},
    {"end", LayoutJustify::End},
    {"space-between", LayoutJustify::SpaceBetween}};

Padding readPadding(const Json& value) {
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

constexpr KindOf<readPadding> kPadding{{
    .description = "A number, [vertical, horizontal] or [top, right, bottom, left].",
    .schema = R"({"default": 0, "anyOf": ["@length",
        {"type": "array", "items": "@length", "minItems": 2, "maxItems": 2, "examples": [[8, 16]]},
        {"type": "array", "items": "@length", "minItems": 4, "maxItems": 4,
         "examples": [[8, 16, 8, 16]]}]})",
    .traits = {.implied = {4, 0}},
}};

void noteLayout(Layout& /*layout*/, ObjectReader& reader) { reader.context().sawLayout = true; }

constexpr Row kLayoutRows[] = {
    step<noteLayout>(),
    field<&Layout::direction>("direction", choice<kLayoutDirections>(), "The main axis."),
    field<&Layout::align>("align", choice<kLayoutAligns>(), "Across the main axis."),
    field<&Layout::justify>("justify", choice<kLayoutJustifies>(), "Along the main axis."),
    field<&Layout::wrap>("wrap", kBoolean, "Children that do not fit start a new line."),
    field<&Layout::gap>("gap", kLength, "Between children, and between lines."),
    field<&Layout::padding>("padding", kPadding),
};

}  // namespace

constexpr Table<Layout> kLayoutFields{{.noun = "a layout", .manual = "layout.md#fields"},
                                      kLayoutRows};

}  // namespace offstage::protocol
