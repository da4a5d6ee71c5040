#include "protocol/read/drawables/span_fields.hpp"

#include "protocol/base/scanner.hpp"
#include "protocol/fields/basic_kinds.hpp"
#include "protocol/fields/rows.hpp"
#include "protocol/read/common/geometry_fields.hpp"
#include "protocol/read/common/layout_fields.hpp"
#include "protocol/read/common/paint_fields.hpp"
#include "protocol/read/drawables/font_setting_fields.hpp"

namespace offstage::protocol {
namespace {

constexpr Choice<TextCase> kCases[] = {{"none", TextCase::None},
                                       {"upper", TextCase::Upper},
                                       {"lower", TextCase::Lower},
                                       {"title", TextCase::Title}};

TextDecoration::Lines readDecorationLines(const Json& value) {
  constexpr std::string_view kAllowed =
      R"("underline", "line-through", "overline", several of them with spaces between, or "none")";
  if (value.kind() != Json::Kind::String) failType(value, kAllowed);
  TextDecoration::Lines lines{.under = false};
  if (value.string() == "none") return lines;
  Scanner scanner(value.string());
  do {
    const std::string_view word = scanner.takeUntil(" ");
    if (word != "underline" && word != "overline" && word != "line-through") {
      failValue(value, kAllowed);
    }
    lines.under |= word == "underline";
    lines.over |= word == "overline";
    lines.through |= word == "line-through";
    scanner.skipSpaces();
  } while (!scanner.atEnd());
  return lines;
}

constexpr KindOf<readDecorationLines> kDecorationLines{{
    .name = "decorationLine",
    .description = "Which lines are drawn.",
    .schema = R"({"anyOf": [{"enum": ["underline", "line-through", "overline", "none", null]},
        {"type": "string", "pattern": "^((underline|overline|line-through)( +|$))+$",
         "examples": ["underline overline"]}]})",
}};

constexpr Row kDecorationRows[] = {
    field<&TextDecoration::lines>("line", kDecorationLines).byDefault(R"("underline")"),
    field<&TextDecoration::fill>("fill", kPaint, "That of the glyphs by default."),
    field<&TextDecoration::thickness>("thickness", kLength, "Pixels. The font's by default."),
    field<&TextDecoration::offset>(
        "offset", kNumber, "From the baseline down to an underline. The font's by default."),
};
constexpr Table<TextDecoration> kDecorationFields{
    {.noun = "a decoration", .manual = "drawables.md#text decoration"}, kDecorationRows};

std::shared_ptr<const TextDecoration> readDecoration(const Json& value, ReadContext& context) {
  TextDecoration decoration = value.kind() == Json::Kind::Object
                                  ? readObject<kDecorationFields>(value, context)
                                  : TextDecoration{readDecorationLines(value)};
  const auto [under, over, through] = decoration.lines;
  return under || over || through ? std::make_shared<TextDecoration>(std::move(decoration))
                                  : nullptr;
}

constexpr KindOf<readDecoration> kDecoration{{
    .schema = R"({"anyOf": ["@item", "@object"]})",
    .table = &kDecorationFields,
    .item = &kDecorationLines,
}};

constexpr Row kTextBackgroundRows[] = {
    field<&TextBackground::fill>("fill", kPaint, "Across each run's own box.").required(),
    field<&TextBackground::radii>("radius", kRadii),
    field<&TextBackground::padding>("padding", kPadding),
};
constexpr Table<TextBackground> kTextBackgroundFields{
    {.noun = "a text's background", .manual = "drawables.md#text background"}, kTextBackgroundRows};

std::shared_ptr<const TextBackground> readTextBackground(const Json& value, ReadContext& context) {
  const bool isPaint = value.kind() != Json::Kind::Object || value.find("type") != nullptr ||
                       value.find("stops") != nullptr;
  return std::make_shared<TextBackground>(isPaint
                                              ? TextBackground{readPaint(value, context)}
                                              : readObject<kTextBackgroundFields>(value, context));
}

constexpr KindOf<readTextBackground> kTextBackground{{
    .schema = R"({"anyOf": ["@item", "@object"]})",
    .table = &kTextBackgroundFields,
    .item = &kPaint,
    .traits = {.colors = true},
}};

constexpr Row kTypographyRows[] = {
    field<&Span::textCase>("case", choice<kCases>(), "By the rules of `lang`."),
    field<&Span::features>("features", kFeatures, "OpenType features to turn on or off."),
    field<&Span::axes>("axes", kAxes, "The values of a variable font's axes."),
    field<&Span::decoration>("decoration", kDecoration, "A line under, over or through it."),
    field<&Span::background>("background", kTextBackground, "Behind its run in each line."),
};

BaselineShift readBaseline(const Json& value) {
  constexpr std::string_view kAllowed = R"("super", "sub" or a number of pixels up)";
  if (value.kind() == Json::Kind::Number) return {.pixels = readNumber(value)};
  if (value.kind() != Json::Kind::String) failType(value, kAllowed);
  if (value.string() == "super") return {BaselineShift::Kind::Super};
  if (value.string() != "sub") failValue(value, kAllowed);
  return {BaselineShift::Kind::Sub};
}

constexpr KindOf<readBaseline> kBaseline{
    {.schema = R"({"anyOf": ["@number", {"enum": ["super", "sub"]}]})"}};

constexpr Row kInlineImageRows[] = {
    field<&InlineImage::src>("src", kSource, "An image in the line, in place of `text`."),
    field<&InlineImage::width>("width", kLength, "Of the image."),
    field<&InlineImage::height>("height", kLength, "Of the image. 1 em, unless it has a width."),
};
constexpr Table<InlineImage> kInlineImageFields{{.manual = "drawables.md#spans"}, kInlineImageRows};

void readInlineImage(Span& span, ObjectReader& reader) {
  InlineImage image{.place = Place(reader.json()), .filled = reader.find("fill") != nullptr};
  reader.read(kInlineImageFields, image);
  if (!image.src.empty()) {
    reader.exclude("text", {"src"});
    span.text = {};
    span.image = std::make_shared<InlineImage>(image);
    return;
  }
  reader.exclude("text", {"width", "height"});
  reader.expect(image.width || image.height ? "src" : "text");
}

constexpr Row kInlineRows[] = {
    field<&Span::baseline>("baseline", kBaseline, "Raises or lowers it."),
    step<readInlineImage>(kInlineImageFields),
};

}  // namespace

constexpr Table<Span> kTypographyFields{{.name = "typographyFields", .manual = "drawables.md#text"},
                                        kTypographyRows};

constexpr Table<Span> kInlineFields{{.manual = "drawables.md#spans"}, kInlineRows};

}  // namespace offstage::protocol
