#include <fmt/core.h>

#include "protocol/model/expectation.hpp"
#include "protocol/read/reading.hpp"

namespace offstage::protocol {
namespace {

constexpr Key kBudgetedCounts[] = {"nodes",    "culled",    "commands", "drawCalls",
                                   "vertices", "triangles", "textures", "passes"};
constexpr Key kBudgetedQueues[] = {"negative", "opaque3d", "transparent3d", "zero", "positive"};
constexpr Key kBudgetedBreaks[] = {"off",   "target",  "depth",   "clip",
                                   "blend", "program", "texture", "buffer"};

StatBudget readStatBudget(const Json& value, std::string path) {
  StatBudget budget{std::move(path)};
  if (value.kind() == Json::Kind::Number) {
    budget.min = budget.max = readInteger(value, kNotNegative);
    return budget;
  }
  if (value.kind() != Json::Kind::Object) failType(value, R"(a count, or {"min": N, "max": N})");
  Fields fields(value, "a budget");
  fields.read("min", budget.min, readInteger, kNotNegative);
  fields.read("max", budget.max, readInteger, kNotNegative);
  fields.finish();
  if (budget.min <= budget.max) return budget;
  failAt(value, ErrorCode::InvalidValue,
         fmt::format("No count is at least {} and at most {}", budget.min, budget.max));
}

void readStatBudgets(Fields& fields, std::span<const Key> keys, std::string_view parent,
                     std::vector<StatBudget>& budgets) {
  for (const Key key : keys) {
    if (const Json* value = fields.find(key)) {
      budgets.push_back(readStatBudget(*value, fmt::format("{}/{}", parent, key.name)));
    }
  }
}

std::vector<StatBudget> readExpectedStats(const Json& value) {
  std::vector<StatBudget> budgets;
  Fields fields(value, "the expected stats");
  const auto readGroup = [&](Key name, std::span<const Key> keys) {
    const Json* group = fields.find(name);
    if (group == nullptr) return;
    Fields members(*group, "a group of counts");
    readStatBudgets(members, keys, fmt::format("/{}", name.name), budgets);
    members.finish();
  };
  readStatBudgets(fields, kBudgetedCounts, "", budgets);
  readGroup("queues", kBudgetedQueues);
  readGroup("batchBreaks", kBudgetedBreaks);
  fields.finish();
  return budgets;
}

// The second form is that of a region in a report.
Rect readIgnoredRect(const Json& value) {
  if (value.kind() != Json::Kind::Object) return readRect(value, kAnyNumber);
  Fields fields(value, "an ignored rectangle");
  Vec2 origin;
  Size size;
  fields.read("x", origin.x, readNumber);
  fields.read("y", origin.y, readNumber);
  fields.require("width", size.width, readPositive);
  fields.require("height", size.height, readPositive);
  fields.finish();
  return Rect::fromSize(origin.x, origin.y, size.width, size.height);
}

std::vector<PixelRect> readIgnoredRects(const Json& value) {
  std::vector<PixelRect> rects;
  for (const Json& item : readArray(value, "[[x, y, width, height], ...]")) {
    if (!isAbsent(item)) rects.push_back(roundOut(readIgnoredRect(item)));
  }
  return rects;
}

}  // namespace

const Json* readDocumentOrPath(const Json& value) {
  if (value.kind() == Json::Kind::Object) return &value;
  if (value.kind() != Json::Kind::String) failType(value, "a document, or the path of one");
  readName(value);
  return &value;
}

Expectation readExpectation(const Json& value) {
  Fields fields(value, "the expectation");
  Expectation expectation;
  Tolerances& tolerances = expectation.tolerances;
  fields.read("tolerance", tolerances.tolerance, readInteger, Range{0, 255});
  fields.read("maxPixels", tolerances.maxPixels, readInteger, kNotNegative);
  fields.read("pixelmatch", tolerances.pixelmatch, readFraction);
  fields.read("ignore", tolerances.ignore, readIgnoredRects);
  fields.read("sameAs", expectation.sameAs, readDocumentOrPath);
  fields.read("differsFrom", expectation.differsFrom, readDocumentOrPath);
  fields.read("stats", expectation.stats, readExpectedStats);
  fields.exclude("sameAs", {"differsFrom"});
  fields.finish();
  expectation.mustDiffer = expectation.differsFrom != nullptr;
  if (const Json* peer = expectation.mustDiffer ? expectation.differsFrom : expectation.sameAs) {
    expectation.peer = {Place(*peer), peer->kind() == Json::Kind::String ? peer->string() : ""};
  }
  return expectation;
}

}  // namespace offstage::protocol
