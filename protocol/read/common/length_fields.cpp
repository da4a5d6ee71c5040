#include "protocol/read/common/length_fields.hpp"

#include "protocol/base/quantity.hpp"

namespace offstage::protocol {
namespace {

std::optional<double> numberWithUnit(const Json& value, std::string_view unit, const Range& range) {
  if (value.kind() != Json::Kind::String) return std::nullopt;
  const std::optional<Quantity> quantity = parseQuantity(value.string());
  if (!quantity || quantity->unit != unit || !range.holds(quantity->number)) return std::nullopt;
  return quantity->number;
}

LayoutLength readLengthOf(const Json& value, const Range& range, std::string_view forms) {
  if (value.kind() == Json::Kind::Number) {
    return {LayoutLength::Unit::Pixels, readNumberIn(value, range)};
  }
  if (isAuto(value)) return {};
  return {LayoutLength::Unit::Percent, readPercentage(value, range, forms)};
}

}  // namespace

double readPercentage(const Json& value, const Range& range, std::string_view forms) {
  if (const std::optional<double> percent = numberWithUnit(value, "%", range)) return *percent;
  if (numberWithUnit(value, "%", kAnyNumber)) failValue(value, "a percentage of at least 0%");
  failType(value, forms);
}

LayoutLength readLayoutLength(const Json& value, const Range& range) {
  return readLengthOf(value, range, R"(a number, a percentage such as "50%", or "auto")");
}

LayoutLength readTrackLength(const Json& value) {
  if (const std::optional<double> share = numberWithUnit(value, "fr", kNotNegative)) {
    return {LayoutLength::Unit::Share, *share};
  }
  return readLengthOf(value, kNotNegative,
                      R"(a number, a percentage such as "25%", a share such as "1fr", or "auto")");
}

}  // namespace offstage::protocol
