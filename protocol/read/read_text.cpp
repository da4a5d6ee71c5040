#include <fmt/core.h>

#include "protocol/base/scanner.hpp"
#include "protocol/read/reading.hpp"

namespace offstage::protocol {
namespace {

constexpr Choice<int> kWeightNames[] = {{"normal", 400}, {"bold", 700}};
constexpr Choice<FontStyle> kFontStyles[] = {{"normal", FontStyle::Normal},
                                             {"italic", FontStyle::Italic}};
constexpr Choice<TextAlign> kTextAligns[] = {{"start", TextAlign::Start},
                                             {"left", TextAlign::Left},
                                             {"center", TextAlign::Center},
                                             {"right", TextAlign::Right},
                                             {"end", TextAlign::End}};
constexpr Choice<VerticalAlign> kVerticalAligns[] = {{"top", VerticalAlign::Top},
                                                     {"middle", VerticalAlign::Middle},
                                                     {"center", VerticalAlign::Middle},
                                                     {"bottom", VerticalAlign::Bottom}};
constexpr Choice<TextOverflow> kOverflows[] = {{"visible", TextOverflow::Visible},
                                               {"clip", TextOverflow::Clip},
                                               {"ellipsis", TextOverflow::Ellipsis},
                                               {"shrink", TextOverflow::Shrink}};
constexpr Choice<TextDirection> kDirections[] = {{"auto", TextDirection::Auto},
                                                 {"ltr", TextDirection::LeftToRight},
                                                 {"rtl", TextDirection::RightToLeft}};

int readWeight(const Json& value) {
  if (value.kind() != Json::Kind::String) return readInteger(value, {1, 1000});
  if (Scanner(value.string()).takeNumber()) failType(value, "a number from 1 to 1000, unquoted");
  return readChoice(value, kWeightNames);
}

std::vector<std::string_view> readFamilies(const Json& value) {
  if (value.kind() == Json::Kind::String) return {readName(value)};
  std::vector<std::string_view> families;
  for (const Json& family : readArray(value, "a font family or an array of them")) {
    families.push_back(readName(family));
  }
  return families;
}

LineHeight readLineHeight(const Json& value) {
  constexpr std::string_view kAllowed = R"(pixels from 4 up, or a percentage such as "140%")";
  if (value.interpolated()) return {readNumberIn(value, {.min = 4}), false};
  if (value.kind() == Json::Kind::Number) {
    const double pixels = readPositive(value);
    if (pixels >= 4) return {pixels, false};
    failAt(
        value, ErrorCode::InvalidValue,
        fmt::format(R"(lineHeight is in pixels, from 4 up; for {} times the size, write "{:g}%")",
                    pixels, pixels * 100));
  }
  if (value.kind() != Json::Kind::String) failType(value, kAllowed);
  Scanner scanner(value.string());
  const std::optional<double> percent = scanner.takeNumber();
  if (!percent || !kPositive.holds(*percent) || scanner.rest() != "%") failValue(value, kAllowed);
  return {*percent / 100, true};
}

// The fields that a text and its spans share.
void readSpanStyle(Fields& fields, Span& span) {
  fields.read("font", span.families, readFamilies);
  fields.read("size", span.size, readPositive);
  fields.read("weight", span.weight, readWeight);
  fields.choose("style", span.fontStyle, kFontStyles);
  fields.read("letterSpacing", span.letterSpacing, readNumber);
  fields.read("lang", span.lang, readString);
  readStyle(fields, span.style);
}

Span readSpan(const Json& value, Span span) {
  if (value.kind() == Json::Kind::String) {
    span.text = value.string();
    return span;
  }
  Fields fields(value, "a span");
  fields.require("text", span.text, readString);
  readSpanStyle(fields, span);
  fields.finish();
  return span;
}

size_t stopCountOf(const std::optional<Paint>& paint) {
  const Gradient* gradient = paint ? std::get_if<Gradient>(&*paint) : nullptr;
  return gradient ? gradient->stops.size() : 0;
}

// Every span has its own copy of what it inherits.
size_t valuesInSpan(const Span& span) {
  constexpr size_t kPlainFields = 16;
  return kPlainFields + span.families.size() + span.style.pen.dash.size() +
         stopCountOf(span.style.fill) + stopCountOf(span.style.stroke);
}

std::vector<Span> readSpans(const Json& value, const Span& inherited, ReadBudget& budget) {
  const std::span<const Json> items = readArray(value, "an array of spans");
  budget.addValues(value, items.size() * valuesInSpan(inherited));
  std::vector<Span> spans;
  spans.reserve(items.size());
  for (const Json& item : items) {
    if (!isAbsent(item)) spans.push_back(readSpan(item, inherited));
  }
  return spans;
}

FontDeclaration readFontDeclaration(const Json& value) {
  Fields fields(value, "a font");
  FontDeclaration font{.place = Place(value)};
  fields.require("family", font.family, readName);
  fields.require("src", font.src, readName);
  fields.read("weight", font.weight, readWeight);
  fields.choose("style", font.style, kFontStyles);
  fields.finish();
  return font;
}

}  // namespace

void readText(Fields& fields, Content& content, ReadBudget& budget) {
  Text& text = content.emplace<Text>();
  Span whole;
  whole.style.pen.join = Join::Round;  // Mitres make spikes on glyphs.
  fields.read("text", whole.text, readString);
  readSpanStyle(fields, whole);
  text.size = whole.size;
  if (const Json* spans = fields.find("spans")) {
    fields.exclude("text", {"spans"});
    text.spans = readSpans(*spans, whole, budget);
  } else {
    fields.expect("text");
  }
  if (text.spans.empty()) text.spans.push_back(std::move(whole));

  fields.read("lineHeight", text.lineHeight, readLineHeight);
  fields.choose("align", text.align, kTextAligns);
  fields.choose("verticalAlign", text.verticalAlign, kVerticalAligns);
  fields.read("maxLines", text.maxLines, readInteger, Range{.min = 1});
  fields.choose("overflow", text.overflow, kOverflows);
  fields.read("minSize", text.minSize, readPositive);
  fields.choose("direction", text.direction, kDirections);
}

std::vector<FontDeclaration> readFonts(const Json& value) {
  std::vector<FontDeclaration> fonts;
  for (const Json& item : readArray(value, "an array of fonts")) {
    if (!isAbsent(item)) fonts.push_back(readFontDeclaration(item));
  }
  return fonts;
}

}  // namespace offstage::protocol
