#include "protocol/read/drawables/font_fields.hpp"

#include "protocol/base/scanner.hpp"
#include "protocol/fields/basic_kinds.hpp"
#include "protocol/fields/rows.hpp"

namespace offstage::protocol {
namespace {

constexpr Choice<int> kWeightNames[] = {{"normal", 400}, {"bold", 700}};
constexpr Choice<FontStyle> kFontStyles[] = {{"normal", FontStyle::Normal},
                                             {"italic", FontStyle::Italic}};

constexpr auto kFontStyle = choice<kFontStyles>({.name = "fontStyle",
                                                 .description = "Upright or italic.",
                                                 .schema = R"({"default": "normal"})"});

int readWeight(const Json& value) {
  if (value.kind() != Json::Kind::String) return readInteger(value, {1, 1000});
  if (Scanner(value.string()).takeNumber()) failType(value, "a number from 1 to 1000, unquoted");
  return readChoice(value, kWeightNames);
}

constexpr KindOf<readWeight> kWeight{{
    .name = "weight",
    .description = "How bold it is.",
    .schema = R"({"anyOf": [{"$ref": "@integer", "minimum": 1, "maximum": 1000},
        {"enum": ["normal", "bold"]}]})",
}};

std::vector<std::string_view> readFamilies(const Json& value) {
  if (value.kind() == Json::Kind::String) return {readName(value)};
  std::vector<std::string_view> families;
  for (const Json& family : readArray(value, "a font family or an array of them")) {
    families.push_back(readName(family));
  }
  return families;
}

constexpr KindOf<readFamilies> kFamilies{
    {.schema = R"({"anyOf": ["@name", {"type": "array", "items": "@name"}]})"}};

constexpr Row kFontRows[] = {
    field<&Span::families>("font", kFamilies, "A family, or several in order of preference.")
        .byDefault(R"("Noto Sans")"),
    field<&Span::size>("size", kAboveZero, "Pixels to the em.").byDefault("16"),
    field<&Span::weight>("weight", kWeight).byDefault("400"),
    field<&Span::fontStyle>("style", kFontStyle),
    field<&Span::letterSpacing>("letterSpacing", kNumber, "Pixels."),
    field<&Span::lang>("lang", kString, "A BCP 47 language tag."),
};

constexpr Row kFontFileRows[] = {
    field<&FontDeclaration::family>("family", kName, "The name that `font` uses.").required(),
    field<&FontDeclaration::src>("src", kSource).required(),
    field<&FontDeclaration::page>("page", kSource, "A bitmap font's image, in place of its own."),
    field<&FontDeclaration::weight>("weight", kWeight),
    field<&FontDeclaration::style>("style", kFontStyle),
};
constexpr Table<FontDeclaration> kFontFileFields{{.noun = "a font", .manual = "documents.md#fonts"},
                                                 kFontFileRows};

}  // namespace

constexpr Table<Span> kFontFields{{.name = "fontFields", .manual = "drawables.md#text"}, kFontRows};

constexpr Kind kFontFile{
    .name = "fontFile",
    .description = "A font file. It gives its own weight and style unless they are set.",
    .table = &kFontFileFields};

std::vector<FontDeclaration> readFonts(const Json& value, ReadContext& context) {
  std::vector<FontDeclaration> fonts;
  for (const Json& item : readArray(value, "an array of fonts")) {
    if (isAbsent(item)) continue;
    fonts.push_back(readObject<kFontFileFields>(item, context));
    fonts.back().place = Place(item);
  }
  return fonts;
}

}  // namespace offstage::protocol
