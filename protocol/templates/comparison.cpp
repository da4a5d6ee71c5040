#include "protocol/templates/comparison.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "protocol/fields/rows.hpp"
#include "protocol/templates/param_checks.hpp"

namespace offstage::protocol {
namespace {

void keepComparedName(Comparison& comparison, const Json& value, ObjectReader& /*reader*/) {
  readName(value);
  comparison.name = &value;
}

template <Comparison::Test kTest>
void keepOperand(Comparison& comparison, const Json& value, ObjectReader& reader) {
  if (comparison.operand) reader.exclude(comparison.operand->key(), {value.key()});
  comparison.test = kTest;
  comparison.operand = &value;
}

void needOperand(Comparison& comparison, ObjectReader& reader) {
  if (comparison.operand) return;
  failAt(reader.json(), ErrorCode::MissingKey,
         R"(Got a comparison without "equals", "above", "below" or "in"; it needs one)");
}

constexpr Kind kComparedName{.schema = R"({"type": "string"})"};
constexpr Kind kComparedValue{.schema =
                                  R"({"anyOf": [{"type": "string"}, "@anyNumber", "@boolean"]})"};
constexpr Kind kComparedNumber{.schema = R"("@number")"};
constexpr Kind kComparedValues{
    .schema = R"({"anyOf": [{"type": ["array", "null"], "items": "@item"},
                                             {"$ref": "@placeholder", "type": "string"}]})",
    .item = &kComparedValue};

constexpr Row kComparisonRows[] = {
    fieldReadBy<keepComparedName>("param", kComparedName, "A param, `index`, `item` or `item.key`.")
        .required(),
    fieldReadBy<keepOperand<Comparison::Test::Equals>>("equals", kComparedValue,
                                                       "It has this value."),
    fieldReadBy<keepOperand<Comparison::Test::Above>>("above", kComparedNumber, "It is greater."),
    fieldReadBy<keepOperand<Comparison::Test::Below>>("below", kComparedNumber, "It is less."),
    fieldReadBy<keepOperand<Comparison::Test::In>>("in", kComparedValues,
                                                   "It has one of these values."),
    lastStep<needOperand>(),
};
constexpr Table<Comparison> kComparisonFields{
    {.noun = "a comparison", .manual = "templates.md#comparisons"}, kComparisonRows};

std::span<const Json> comparedValues(Comparison::Test test, const Json& operand) {
  return test == Comparison::Test::In ? readArray(operand, "an array of values")
                                      : std::span(&operand, 1);
}

bool hasPlaceholder(const Json& written) {
  if (written.kind() == Json::Kind::Array)
    return std::ranges::any_of(written.items(), hasPlaceholder);
  return written.kind() == Json::Kind::String && written.string().find("{{") != std::string::npos;
}

bool comparesColors(const Binding& subject) {
  return subject.param && subject.param->type == ParamType::Color;
}

}  // namespace

constexpr Kind kComparison{.name = "comparison", .table = &kComparisonFields};

Comparison readComparison(const Json& json) {
  const Limits unused;
  ReadContext context(unused);
  return readObject<kComparisonFields>(json, context);
}

void checkOperand(const Comparison& comparison, const Binding& subject, const Json& operand) {
  const Param* param = subject.param;
  const bool orders =
      comparison.test == Comparison::Test::Above || comparison.test == Comparison::Test::Below;
  if (param && (param->type == ParamType::List || param->type == ParamType::Object)) {
    failValue(*comparison.name, "the name of a single value, and not of a list or an object");
  }
  if (param && orders && param->type != ParamType::Number) {
    failValue(*comparison.name, "the name of a number");
  }
  if (isAbsent(operand)) return;
  const bool isLiteral = !hasPlaceholder(*comparison.operand);
  std::optional<ParamType> type;
  if (param || orders) type = orders ? ParamType::Number : param->type;
  for (const Json& value : comparedValues(comparison.test, operand)) {
    if (isAbsent(value)) continue;
    checkScalar(type, value);
    if (param && isLiteral && !orders) checkChoice(param->bounds, value, comparesColors(subject));
  }
}

bool passes(Comparison::Test test, const Binding& subject, const Json& operand) {
  if (!subject.value || isAbsent(operand)) return false;
  const Json& value = *subject.value;
  const bool isNumber = value.kind() == Json::Kind::Number;
  if (test == Comparison::Test::Above) return isNumber && value.number() > operand.number();
  if (test == Comparison::Test::Below) return isNumber && value.number() < operand.number();
  return std::ranges::any_of(comparedValues(test, operand), [&](const Json& other) {
    return sameValue(value, other, comparesColors(subject));
  });
}

}  // namespace offstage::protocol
