#include <memory>

#include "protocol/read/reading.hpp"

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

}  // namespace

std::unique_ptr<Layout> readLayout(const Json& value) {
  Fields fields(value, "a layout");
  auto layout = std::make_unique<Layout>();
  fields.choose("direction", layout->direction, kLayoutDirections);
  fields.choose("align", layout->align, kLayoutAligns);
  fields.choose("justify", layout->justify, kLayoutJustifies);
  fields.read("wrap", layout->wrap, readBoolean);
  fields.read("gap", layout->gap, readLength);
  fields.read("padding", layout->padding, readPadding);
  fields.finish();
  return layout;
}

}  // namespace offstage::protocol
