#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "protocol/base/error.hpp"
#include "protocol/base/quantity.hpp"
#include "protocol/base/scanner.hpp"
#include "protocol/base/spelling.hpp"
#include "protocol/filters/filter_functions.hpp"
#include "protocol/filters/filter_text.hpp"

namespace offstage::protocol {
namespace {

// Each may take a layer, so this bounds how deep one drawable nests.
constexpr size_t kMostFilterSteps = 16;

const FilterFunction& functionNamed(std::string_view name) {
  std::vector<std::string_view> names;
  for (const FilterFunction& function : kFilterFunctions) {
    if (function.name == name) return function;
    names.push_back(function.name);
  }
  throw Error(ErrorCode::InvalidValue,
              fmt::format("Got the filter {}{}; the filters are {}", quote(name),
                          didYouMean(nearestName(name, names)), listNames(names)));
}

// The place of the first of `stops` that is not inside brackets, or else the end.
size_t findOutsideBrackets(std::string_view text, std::string_view stops) {
  int depth = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    if (depth == 0 && stops.find(text[i]) != std::string_view::npos) return i;
    depth += (text[i] == '(' ? 1 : 0) - (text[i] == ')' ? 1 : 0);
  }
  return text.size();
}

std::vector<std::string_view> filterArguments(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> arguments;
  for (Scanner scanner(text); !scanner.atEnd();) {
    const size_t end = findOutsideBrackets(scanner.rest(), separators);
    if (end > 0) arguments.push_back(scanner.rest().substr(0, end));
    scanner.skip(end + 1);
  }
  return arguments;
}

// A plain number is taken as it is, so that a placeholder needs no unit.
std::optional<double> numberInUnits(
    std::string_view text, std::initializer_list<std::pair<std::string_view, double>> units) {
  const std::optional<Quantity> quantity = parseQuantity(text);
  if (!quantity || std::abs(quantity->number) > kLargestNumber) return std::nullopt;
  if (quantity->unit.empty()) return quantity->number;
  for (const auto& [unit, factor] : units) {
    if (unit == quantity->unit) return quantity->number * factor;
  }
  return std::nullopt;
}

std::optional<double> filterAmount(FilterStep::Kind kind, std::string_view text) {
  if (kind == FilterStep::Kind::HueRotate) {
    return numberInUnits(text, {{"deg", 1}, {"grad", 0.9}, {"rad", 1 / radians(1)}, {"turn", 360}});
  }
  const std::optional<double> amount = kind == FilterStep::Kind::Blur
                                           ? numberInUnits(text, {{"px", 1}})
                                           : numberInUnits(text, {{"%", 0.01}});
  if (!amount || *amount < 0) return std::nullopt;
  return std::min(*amount, functionOf(kind).largest);
}

std::optional<FilterStep> dropShadowStep(std::string_view text) {
  std::vector<std::string_view> arguments = filterArguments(text, kSpaces);
  if (arguments.size() < 2) return std::nullopt;
  FilterStep step{FilterStep::Kind::DropShadow};
  for (const auto end : {arguments.begin(), arguments.end() - 1}) {
    const std::optional<Color> color = parseColor(*end);
    if (!color) continue;
    step.color = *color;
    arguments.erase(end);
    break;
  }
  if (arguments.size() != 2 && arguments.size() != 3) return std::nullopt;
  const std::array lengths{&step.offset.x, &step.offset.y, &step.amount};
  for (size_t i = 0; i < arguments.size(); ++i) {
    const std::optional<double> length = numberInUnits(arguments[i], {{"px", 1}});
    if (!length) return std::nullopt;
    *lengths[i] = *length;
  }
  return step.amount >= 0 ? std::optional(step) : std::nullopt;
}

std::optional<FilterStep> duotoneStep(std::string_view text) {
  const std::vector<std::string_view> arguments = filterArguments(text, ", \t\r\n\f");
  if (arguments.size() != 2) return std::nullopt;
  const std::optional<Color> dark = parseColor(arguments[0]);
  const std::optional<Color> light = parseColor(arguments[1]);
  if (!dark || !light || dark->a < 1 || light->a < 1) return std::nullopt;
  return FilterStep{.kind = FilterStep::Kind::Duotone, .color = *dark, .light = *light};
}

std::optional<FilterStep> filterStep(FilterStep::Kind kind, std::string_view arguments) {
  if (kind == FilterStep::Kind::DropShadow) return dropShadowStep(arguments);
  if (kind == FilterStep::Kind::Duotone) return duotoneStep(arguments);
  const bool isFactor = kind != FilterStep::Kind::Blur && kind != FilterStep::Kind::HueRotate;
  if (arguments.empty()) return FilterStep{kind, isFactor ? 1.0 : 0.0};
  const std::optional<double> amount = filterAmount(kind, arguments);
  return amount ? std::optional(FilterStep{kind, *amount}) : std::nullopt;
}

}  // namespace

FilterList parseFilter(std::string_view text) {
  const std::string lower = toLowerAscii(withoutOuterSpaces(text));
  FilterList list;
  if (lower == "none") return list;
  for (Scanner scanner(lower); !scanner.atEnd(); scanner.skipSpaces()) {
    const std::string_view start = scanner.rest();
    const std::string_view name = scanner.takeUntil("(), \t\r\n\f");
    const bool opens = scanner.take("(");
    const size_t end = findOutsideBrackets(scanner.rest(), ")");
    if (name.empty() || !opens || end == scanner.rest().size()) {
      throw Error(ErrorCode::InvalidValue,
                  fmt::format("Expected functions with spaces between them, such as "
                              "\"grayscale(1) blur(8px)\", but got {}",
                              quote(start)));
    }
    const FilterFunction& function = functionNamed(name);
    const std::string_view arguments = withoutOuterSpaces(scanner.rest().substr(0, end));
    const std::optional<FilterStep> step = filterStep(function.kind, arguments);
    if (!step) {
      throw Error(ErrorCode::InvalidValue,
                  fmt::format("{}() takes {}, but got {}", name, function.form, quote(arguments)));
    }
    if (list.size() == kMostFilterSteps) {
      throw Error(ErrorCode::InvalidValue,
                  fmt::format("A filter has at most {} functions", kMostFilterSteps));
    }
    list.push_back(*step);
    scanner.skip(end + 1);
  }
  return list;
}

}  // namespace offstage::protocol
