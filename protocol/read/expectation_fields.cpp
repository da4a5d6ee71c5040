#include "protocol/read/expectation_fields.hpp"

#include <vector>

#include "protocol/fields/basic_kinds.hpp"
#include "protocol/fields/rows.hpp"
#include "protocol/read/budget_fields.hpp"
#include "protocol/read/common/geometry_fields.hpp"

namespace offstage::protocol {
namespace {

// A rectangle as a report writes it.
struct WrittenRegion {
  double x = 0;
  double y = 0;
  double width = 0;
  double height = 0;
};

constexpr Row kRegionRows[] = {
    field<&WrittenRegion::x>("x", kNumber, "Its left edge."),
    field<&WrittenRegion::y>("y", kNumber, "Its top edge."),
    field<&WrittenRegion::width>("width", kAboveZero, "In pixels.").required().forExample("100"),
    field<&WrittenRegion::height>("height", kAboveZero, "In pixels.").required().forExample("20"),
};
constexpr Table<WrittenRegion> kRegionFields{
    {.noun = "an ignored rectangle", .manual = "comparing-pictures.md#expect ignore"}, kRegionRows};

Rect readIgnoredRect(const Json& value, ReadContext& context) {
  if (value.kind() != Json::Kind::Object) return readRect(value, kAnyNumber);
  const WrittenRegion region = readObject<kRegionFields>(value, context);
  return Rect::fromSize(region.x, region.y, region.width, region.height);
}

std::vector<PixelRect> readIgnoredRects(const Json& value, ReadContext& context) {
  std::vector<PixelRect> rects;
  for (const Json& item : readArray(value, "[[x, y, width, height], ...]")) {
    if (!isAbsent(item)) rects.push_back(roundOut(readIgnoredRect(item, context)));
  }
  return rects;
}

constexpr KindOf<readIgnoredRects> kIgnoredRects{{
    .schema = R"({"type": ["array", "null"], "items": {"anyOf": [
        {"type": ["array", "null"], "items": "@number", "minItems": 4, "maxItems": 4,
         "examples": [[0, 0, 100, 20]]},
        "@object"]}})",
    .table = &kRegionFields,
}};

void settlePeer(Expectation& expectation, ObjectReader& reader) {
  reader.exclude("sameAs", {"differsFrom"});
  expectation.mustDiffer = reader.find("differsFrom") != nullptr;
}

constexpr Row kToleranceRows[] = {
    field<&Tolerances::tolerance>("tolerance", integer({0, 255}),
                                  "The largest channel difference that does not count."),
    field<&Tolerances::maxPixels>("maxPixels", kWholeNumber, "How many pixels may differ."),
    field<&Tolerances::pixelmatch>("pixelmatch", kZeroToOne,
                                   "Counts as pixelmatch 7 does at this threshold."),
    field<&Tolerances::ssim>("ssim", kZeroToOne,
                             "Passes a picture whose worst 64 px block has this mean SSIM."),
    field<&Tolerances::ignore>("ignore", kIgnoredRects,
                               "Rectangles in output pixels that are not compared."),
};

constexpr Row kExpectationRows[] = {
    include<&Expectation::tolerances>(kToleranceFields),
    field<&Expectation::peer>("sameAs", kDocumentReference,
                              "A document, or the path of one, to match in place of the golden."),
    field<&Expectation::peer>(
        "differsFrom", kDocumentReference,
        "A document, or the path of one, to differ from in place of the golden."),
    field<&Expectation::stats>("stats", kBudgets),
    step<settlePeer>(),
};

}  // namespace

constexpr Table<Tolerances> kToleranceFields{
    {.noun = "the expectation of an image", .manual = "comparing-pictures.md#expect"},
    kToleranceRows};

constexpr Table<Expectation> kExpectationFields{
    {.noun = "the expectation", .manual = "comparing-pictures.md#expect"}, kExpectationRows};

DocumentReference readDocumentReference(const Json& value) {
  if (value.kind() == Json::Kind::Object) return {Place(value)};
  if (value.kind() != Json::Kind::String) failType(value, "a document, or the path of one");
  return {Place(value), readName(value)};
}

}  // namespace offstage::protocol
