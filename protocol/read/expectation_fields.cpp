#include "protocol/read/expectation_fields.hpp"

#include <fmt/core.h>

#include <string>
#include <vector>

#include "protocol/fields/basic_kinds.hpp"
#include "protocol/fields/rows.hpp"
#include "protocol/read/common/geometry_fields.hpp"

namespace offstage::protocol {
namespace {

void checkBudget(StatBudget& budget, ObjectReader& reader) {
  if (budget.min <= budget.max) return;
  failAt(reader.json(), ErrorCode::InvalidValue,
         fmt::format("No count is at least {} and at most {}", budget.min, budget.max));
}

constexpr Row kBudgetRows[] = {
    field<&StatBudget::min>("min", kWholeNumber, "The least that passes."),
    field<&StatBudget::max>("max", kWholeNumber, "The most that passes."),
    lastStep<checkBudget>(),
};
constexpr Table<StatBudget> kBudgetFields{
    {.noun = "a budget", .manual = "comparing-pictures.md#expect stats"}, kBudgetRows};

constexpr Kind kBudget{
    .name = "budget",
    .description = "The exact count, or its range.",
    .schema = R"({"anyOf": ["@count", "@object"]})",
    .table = &kBudgetFields,
};

constexpr Row kRatioBudgetRows[] = {
    field<&StatBudget::min>("min", kLength, "The least that passes."),
    field<&StatBudget::max>("max", kLength, "The most that passes."),
    lastStep<checkBudget>(),
};
constexpr Table<StatBudget> kRatioBudgetFields{
    {.noun = "a budget", .manual = "comparing-pictures.md#expect stats"}, kRatioBudgetRows};

constexpr Kind kRatioBudget{
    .description = "The exact ratio, or its range.",
    .schema = R"({"anyOf": ["@length", "@object"]})",
    .table = &kRatioBudgetFields,
};

struct BudgetList {
  std::string group;  // The pointer, in the stats, of the object whose counts are being read.
  std::vector<StatBudget> budgets;
};

void addBudget(BudgetList& list, const Json& value, ObjectReader& reader) {
  StatBudget& budget = list.budgets.emplace_back();
  budget.path = fmt::format("{}/{}", list.group, value.key());
  if (value.kind() == Json::Kind::Number) {
    budget.min = budget.max = readInteger(value, kNotNegative);
    return;
  }
  if (value.kind() != Json::Kind::Object) failType(value, R"(a count, or {"min": N, "max": N})");
  readObjectInto(kBudgetFields, budget, value, reader.context());
}

void addRatioBudget(BudgetList& list, const Json& value, ObjectReader& reader) {
  StatBudget& budget = list.budgets.emplace_back();
  budget.path = fmt::format("/{}", value.key());
  if (value.kind() == Json::Kind::Number) {
    budget.min = budget.max = readLength(value);
    return;
  }
  if (value.kind() != Json::Kind::Object) failType(value, R"(a number, or {"min": N, "max": N})");
  readObjectInto(kRatioBudgetFields, budget, value, reader.context());
}

template <const Table<BudgetList>& kGroup>
void addBudgetGroup(BudgetList& list, const Json& value, ObjectReader& reader) {
  list.group = fmt::format("/{}", value.key());
  readObjectInto(kGroup, list, value, reader.context());
  list.group.clear();
}

constexpr Row kQueueBudgetRows[] = {
    fieldReadBy<addBudget>("negative", kBudget),      fieldReadBy<addBudget>("opaque3d", kBudget),
    fieldReadBy<addBudget>("transparent3d", kBudget), fieldReadBy<addBudget>("zero", kBudget),
    fieldReadBy<addBudget>("positive", kBudget),
};
constexpr Table<BudgetList> kQueueBudgetFields{
    {.noun = "a group of counts", .manual = "stats.md#stats-and-traces queues"}, kQueueBudgetRows};

constexpr Row kBreakBudgetRows[] = {
    fieldReadBy<addBudget>("off", kBudget),     fieldReadBy<addBudget>("target", kBudget),
    fieldReadBy<addBudget>("depth", kBudget),   fieldReadBy<addBudget>("clip", kBudget),
    fieldReadBy<addBudget>("blend", kBudget),   fieldReadBy<addBudget>("program", kBudget),
    fieldReadBy<addBudget>("texture", kBudget), fieldReadBy<addBudget>("buffer", kBudget),
};
constexpr Table<BudgetList> kBreakBudgetFields{
    {.noun = "a group of counts", .manual = "stats.md#batch-breaks"}, kBreakBudgetRows};

constexpr Row kStatBudgetRows[] = {
    fieldReadBy<addBudget>("nodes", kBudget),
    fieldReadBy<addBudget>("culled", kBudget),
    fieldReadBy<addBudget>("commands", kBudget),
    fieldReadBy<addBudget>("drawCalls", kBudget),
    fieldReadBy<addBudget>("vertices", kBudget),
    fieldReadBy<addBudget>("triangles", kBudget),
    fieldReadBy<addBudget>("textures", kBudget),
    fieldReadBy<addBudget>("passes", kBudget),
    fieldReadBy<addRatioBudget>("overdraw", kRatioBudget),
    fieldReadBy<&addBudgetGroup<kQueueBudgetFields>>("queues", {.table = &kQueueBudgetFields},
                                                     "The commands in each queue."),
    fieldReadBy<&addBudgetGroup<kBreakBudgetFields>>("batchBreaks", {.table = &kBreakBudgetFields},
                                                     "Why draw calls were not merged."),
};
constexpr Table<BudgetList> kStatBudgetFields{
    {.noun = "the expected stats", .manual = "stats.md#stats-and-traces"}, kStatBudgetRows};

std::vector<StatBudget> readBudgets(const Json& value, ReadContext& context) {
  return readObject<kStatBudgetFields>(value, context).budgets;
}

constexpr KindOf<readBudgets> kBudgets{{
    .name = "budgets",
    .description = "Limits on the stats of every frame.",
    .table = &kStatBudgetFields,
}};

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

}  // namespace

constexpr Table<Tolerances> kToleranceFields{
    {.noun = "the expectation of an image", .manual = "comparing-pictures.md#expect"},
    kToleranceRows};

namespace {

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

constexpr Table<Expectation> kExpectationFields{
    {.noun = "the expectation", .manual = "comparing-pictures.md#expect"}, kExpectationRows};

DocumentReference readDocumentReference(const Json& value) {
  if (value.kind() == Json::Kind::Object) return {Place(value)};
  if (value.kind() != Json::Kind::String) failType(value, "a document, or the path of one");
  return {Place(value), readName(value)};
}

}  // namespace offstage::protocol
