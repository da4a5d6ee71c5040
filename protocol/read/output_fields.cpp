#include "protocol/read/output_fields.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "protocol/base/blame.hpp"
#include "protocol/fields/basic_kinds.hpp"
#include "protocol/fields/rows.hpp"
#include "protocol/model/document.hpp"
#include "protocol/read/common/shared_choices.hpp"

namespace offstage::protocol {
namespace {

void readFormats(Output& output, const Json& value, ObjectReader& /*reader*/) {
  if (value.kind() != Json::Kind::Array) {
    output.format = readChoice(value, kOutputFormatNames);
    return;
  }
  for (const Json& item : value.items()) {
    if (!isAbsent(item)) output.formatsByPreference.push_back(readChoice(item, kOutputFormatNames));
  }
  if (output.formatsByPreference.empty()) failValue(value, "at least one format");
}

constexpr Kind kFormat = choice<kOutputFormatNames>({.name = "format"});
constexpr Kind kFormats{
    .schema = R"({"anyOf": ["@item", {"type": "array", "items": "@item", "minItems": 1}]})",
    .item = &kFormat};

std::vector<int> readWidths(const Json& value, ReadContext& context) {
  constexpr size_t kMostWidths = 32;
  std::vector<int> widths;
  for (const Json& item : readArray(value, "an array of widths in pixels")) {
    if (isAbsent(item)) continue;
    const int width = readInteger(item, {.min = 1});
    blame(Place(item), [&] { outputSide(width, 1, context.limits()); });
    // Each would write the same file again.
    if (std::ranges::count(widths, width) == 0) widths.push_back(width);
    if (widths.size() > kMostWidths) break;
  }
  if (widths.empty() || widths.size() > kMostWidths) {
    failValue(value, fmt::format("from 1 to {} widths", kMostWidths));
  }
  return widths;
}

constexpr KindOf<readWidths> kWidths{{
    .schema = R"({"type": ["array", "null"], "minItems": 1, "examples": [[320]],
        "items": {"$ref": "@integer", "minimum": 1}})",
}};

constexpr Row kOutputRows[] = {
    fieldReadBy<readFormats>("format", kFormats,
                             "Of an array, the first that Accept names, or else the last. JPEG is "
                             "flattened on white.")
        .byDefault(R"("png")"),
    field<&Output::quality>("quality", integer({1, 100}), "For JPEG, and lossy WebP and AVIF."),
    field<&Output::compression>("compression", choice<kCompressions>(), "For PNG, WebP and AVIF."),
    field<&Output::lossless>(
        "lossless", kBoolean,
        "For WebP and AVIF. It also stops maxBytes from giving a PNG a palette."),
    field<&Output::colors>("colors", integer({kFewestColors, kMostColors}),
                           "Gives a PNG or GIF a palette of at most this many colours."),
    field<&Output::maxBytes>("maxBytes", integer({.min = 1}),
                             "Lowers the quality, or the number of colours, until the file fits."),
    field<&Output::widths>("widths", kWidths, "Makes a file for each width, in output pixels."),
};

}  // namespace

constexpr Table<Output> kOutputFields{{.noun = "the output", .manual = "documents.md#output"},
                                      kOutputRows};

}  // namespace offstage::protocol
