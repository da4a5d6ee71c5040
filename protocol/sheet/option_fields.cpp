#include "protocol/sheet/option_fields.hpp"

#include <fmt/core.h>

#include "protocol/fields/basic_kinds.hpp"
#include "protocol/fields/rows.hpp"
#include "protocol/read/common/shared_choices.hpp"

namespace offstage::protocol {
namespace {

constexpr KindOf<&readCheckedName<checkSheetName>> kSheetName{{.schema = R"("@name")"}};

std::set<AtlasFormat> readAtlasFormats(const Json& value) {
  std::set<AtlasFormat> formats;
  for (const Json& item : readArray(value, "an array of formats")) {
    formats.insert(readChoice(item, kAtlasFormats));
  }
  if (formats.empty()) failValue(value, "at least one format");
  return formats;
}

constexpr Kind kAtlasFormat = choice<kAtlasFormats>();
constexpr KindOf<readAtlasFormats> kAtlasFormatList{{
    .schema = R"({"type": ["array", "null"], "items": "@item", "minItems": 1,
        "examples": [["pixi"]]})",
    .item = &kAtlasFormat,
}};

std::set<double> readScales(const Json& value) {
  std::set<double> scales;
  for (const Json& item : readArray(value, "an array of scales")) {
    scales.insert(readNumberIn(item, kSheetScales));
  }
  if (scales.empty() || scales.size() > kMostSheetScales) {
    failValue(value, fmt::format("1 to {} scales", kMostSheetScales));
  }
  return scales;
}

constexpr auto kSheetScale = number(kSheetScales);
constexpr KindOf<readScales> kSheetScaleList{{
    .schema = R"({"type": ["array", "null"], "items": "@item", "minItems": 1, "maxItems": 8,
        "examples": [[1, 0.5]]})",
    .item = &kSheetScale,
}};
static_assert(kMostSheetScales == 8, "The schema above says so too");

constexpr Row kPageOutputRows[] = {
    field<&Output::format>("format", choice<kPageFormats>(), "Of the pages.").byDefault(R"("png")"),
    field<&Output::colors>("colors", integer({kFewestColors, kMostColors}),
                           "Gives each page a palette of at most this many colours."),
    field<&Output::quality>("quality", integer({1, 100}), "Of a lossy WebP page."),
    field<&Output::lossless>("lossless", kBoolean, "Keeps every pixel of a WebP page."),
    field<&Output::compression>("compression", choice<kCompressions>(), "Over the job's own."),
    field<&Output::maxBytes>("maxBytes", integer({.min = 1}), "The most that one page may take."),
};
constexpr Table<Output> kPageOutputFields{
    {.noun = "a sheet's output", .manual = "sheet-formats.md#pages"}, kPageOutputRows};
constexpr Kind kPageOutput{.table = &kPageOutputFields};

void readPageOutput(SheetOptions& options, const Json& value, ObjectReader& reader) {
  readObjectInto(kPageOutputFields, options.output, value, reader.context());
}

bool readSheetMaps(const Json& value) {
  bool normal = false;
  for (const Json& item : readArray(value, R"(an array of maps, such as ["normal"])")) {
    normal = readChoice(item, kSheetMaps);
  }
  return normal;
}

constexpr Kind kSheetMap = choice<kSheetMaps>();
constexpr KindOf<readSheetMaps> kSheetMapList{{.schema = kArrayOfItems, .item = &kSheetMap}};

constexpr auto kSheetSide = integer(kSheetSides);
constexpr auto kSpacing = integer(kSheetSpacings, {.name = "spacing"});

constexpr Row kSheetOptionRows[] = {
    field<&SheetOptions::name>("name", kSheetName, "How the names of the files start.")
        .byDefault(R"("sheet")"),
    field<&SheetOptions::formats>("formats", kAtlasFormatList, "The atlas files to write.")
        .byDefault(R"(["pixi"])"),
    field<&SheetOptions::maxSize>("maxSize", kSheetSide,
                                  "The longest side of a page, at any scale."),
    field<&SheetOptions::padding>("padding", kSpacing, "Pixels between frames."),
    field<&SheetOptions::extrude>("extrude", kSpacing,
                                  "Times that each frame's edge is repeated around it."),
    field<&SheetOptions::rotate>("rotate", kBoolean, "Frames may lie on their side."),
    field<&SheetOptions::trim>("trim", kBoolean, "Transparent margins are left out."),
    field<&SheetOptions::bleed>("bleed", kBoolean, "Transparent pixels take a colour from nearby."),
    field<&SheetOptions::pot>("pot", kBoolean, "The sides of a page are powers of two."),
    field<&SheetOptions::grid>(
        "grid", kBoolean, "Equal cells in order of name, with no trimming, merging or rotation."),
    field<&SheetOptions::columns>("columns", kSheetSide, "A grid with this many columns."),
    field<&SheetOptions::scales>("scales", kSheetScaleList, "The sheet is made at each.")
        .byDefault("[1]"),
    field<&SheetOptions::sourceScale>("sourceScale", kSheetScale,
                                      "The scale that image files were drawn for."),
    field<&SheetOptions::sampling>("sampling", choice<kSamplings>(),
                                   "How image files are resampled."),
    field<&SheetOptions::fps>("fps", number(kSheetRates),
                              "The rate of turntables, and of animations from numbered names."),
    field<&SheetOptions::output, &Output::compression>("compression", choice<kCompressions>(),
                                                       "Of the pages."),
    fieldReadBy<readPageOutput>("output", kPageOutput, "How the pages are encoded."),
    field<&SheetOptions::allFrames>("frames", choice<kFramesTaken>(),
                                    "With all, atlases and animated images give every frame."),
    field<&SheetOptions::normalMap>("maps", kSheetMapList, "More images, in each page's layout.")
        .byDefault("[]"),
};

}  // namespace

constexpr Table<SheetOptions> kSheetOptionFields{{.manual = "sheet-jobs.md#options"},
                                                 kSheetOptionRows};

}  // namespace offstage::protocol
