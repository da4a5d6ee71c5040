#include <fmt/core.h>

#include "protocol/base/scanner.hpp"
#include "protocol/fields/basic_kinds.hpp"
#include "protocol/fields/rows.hpp"
#include "protocol/read/common/paint_fields.hpp"
#include "protocol/read/drawables/drawable_types.hpp"
#include "protocol/read/drawables/font_fields.hpp"
#include "protocol/read/drawables/span_fields.hpp"

namespace offstage::protocol {
namespace {

constexpr Choice<TextAlign> kTextAligns[] = {
    {"start", TextAlign::Start}, {"left", TextAlign::Left}, {"center", TextAlign::Center},
    {"right", TextAlign::Right}, {"end", TextAlign::End},   {"justify", TextAlign::Justify}};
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
constexpr Choice<WordBreak> kWordBreaks[] = {{"normal", WordBreak::Normal},
                                             {"keep-all", WordBreak::KeepAll},
                                             {"break-all", WordBreak::BreakAll}};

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

constexpr KindOf<readLineHeight> kLineHeight{{
    .schema = R"({"anyOf": [{"$ref": "@number", "minimum": 4},
        {"type": "string", "pattern": "^[0-9.]+%$"}]})",
}};

TextWrap readTextWrap(const Json& value) {
  constexpr std::string_view kAllowed = R"(true, false or "balance")";
  if (value.kind() == Json::Kind::Boolean) return value.boolean() ? TextWrap::Fill : TextWrap::Off;
  if (value.kind() != Json::Kind::String) failType(value, kAllowed);
  if (value.string() != "balance") failValue(value, kAllowed);
  return TextWrap::Balance;
}

constexpr KindOf<readTextWrap> kTextWrap{
    {.schema = R"({"anyOf": ["@boolean", {"enum": ["balance"]}]})"}};

constexpr Row kSpanRows[] = {
    field<&Span::text>("text", kFreeText, "Its characters.").forExample(R"("Hello")"),
    include(kFontFields),
    include<&Span::style>(kStyleFields),
    include(kTypographyFields),
    include(kInlineFields),
};
constexpr Table<Span> kSpanFields{
    {.noun = "a span",
     .description = "A run that inherits its text's font and paint fields.",
     .manual = "drawables.md#text",
     .schema = R"({"if": {"required": ["src"]}, "else": {"required": ["text"]}})",
     .takesDirectives = true},
    kSpanRows};

constexpr Kind kSpan{.name = "span",
                     .schema = R"({"anyOf": [{"type": "string"}, "@object"]})",
                     .table = &kSpanFields};
constexpr Kind kSpans{.schema = kArrayOfItems, .item = &kSpan};

size_t stopCountOf(const std::optional<Paint>& paint) {
  const Gradient* gradient = paint ? std::get_if<Gradient>(&*paint) : nullptr;
  return gradient ? gradient->stops.size() : 0;
}

// Every span has its own copy of what it inherits.
size_t valuesInSpan(const Span& span) {
  constexpr size_t kPlainFields = 16;
  return kPlainFields + span.families.size() + span.features.size() + span.axes.size() +
         span.style.pen.dash.size() + span.style.shadows.size() + stopCountOf(span.style.fill) +
         stopCountOf(span.style.stroke);
}

// The text's own font and paint fields are read into its first span, which `spans` then replace.
Span& wholeText(Text& text) { return text.spans.front(); }

void startText(Text& text, ObjectReader& /*reader*/) {
  text.spans.emplace_back().style.pen.join = Join::Round;  // Mitres make spikes on glyphs.
}

void settleWholeText(Text& text, ObjectReader& reader) {
  text.size = wholeText(text).size;
  text.decoration = wholeText(text).decoration;
  text.background = std::exchange(wholeText(text).background, nullptr);
  if (!reader.find("spans")) reader.expect("text");
}

void readSpans(Text& text, const Json& value, ObjectReader& reader) {
  reader.exclude("text", {"spans"});
  const std::span<const Json> items = readArray(value, "an array of spans");
  reader.context().addValues(value, items.size() * valuesInSpan(wholeText(text)));
  std::vector<Span> spans;
  spans.reserve(items.size());
  for (const Json& item : items) {
    if (isAbsent(item)) continue;
    Span& span = spans.emplace_back(wholeText(text));
    if (item.kind() == Json::Kind::String) {
      span.text = item.string();
    } else {
      readObjectInto(kSpanFields, span, item, reader.context());
    }
  }
  if (!spans.empty()) text.spans = std::move(spans);
}

constexpr Row kTextRows[] = {
    step<startText>(),
    field<wholeText, &Span::text>("text", kFreeText, "Its characters, in one style."),
    include<wholeText>(kFontFields),
    include<wholeText, &Span::style>(kStyleFields),
    include<wholeText>(kTypographyFields),
    step<settleWholeText>(),
    fieldReadBy<readSpans>("spans", kSpans, "Runs in styles of their own, in place of `text`."),
    field<&Text::lineHeight>("lineHeight", kLineHeight, "Pixels, or a percentage of the size."),
    field<&Text::align>("align", choice<kTextAligns>(), "Of each line."),
    field<&Text::verticalAlign>("verticalAlign", choice<kVerticalAligns>(), "Within `height`."),
    field<&Text::maxLines>("maxLines", integer({.min = 1}), "Later lines are cut."),
    field<&Text::overflow>("overflow", choice<kOverflows>(), "What happens when it does not fit."),
    field<&Text::minSize>("minSize", kAboveZero,
                          "Where `shrink` stops; half of `size` by default."),
    field<&Text::direction>("direction", choice<kDirections>(), "Of each paragraph."),
    field<&Text::wrap>("wrap", kTextWrap, "Whether lines wrap, or wrap evenly.").byDefault("true"),
    field<&Text::wordBreak>("wordBreak", choice<kWordBreaks>(),
                            "Where a line may break in a word."),
};

}  // namespace

constexpr Table<Text> kTextFields{
    {.name = "text",
     .type = "text",
     .description = "Text, from `text` or `spans`. It wraps at `width`.",
     .manual = "drawables.md#text",
     .schema = R"({"if": {"required": ["spans"]}, "else": {"required": ["text"]}})"},
    kTextRows};

}  // namespace offstage::protocol
