#include "protocol/read/budget_fields.hpp"

#include <fmt/core.h>

#include "protocol/fields/basic_kinds.hpp"
#include "protocol/fields/rows.hpp"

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

}  // namespace

constexpr Table<BudgetList> kStatBudgetFields{
    {.noun = "the expected stats", .manual = "stats.md#stats-and-traces"}, kStatBudgetRows};

std::vector<StatBudget> readBudgets(const Json& value, ReadContext& context) {
  return readObject<kStatBudgetFields>(value, context).budgets;
}

}  // namespace offstage::protocol
