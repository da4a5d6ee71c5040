#include "renderer/svg/css/numbers.hpp"

#include <span>

#include "protocol/base/spelling.hpp"
#include "renderer/svg/css/syntax.hpp"

namespace offstage::renderer::svg {
namespace {

// Products of a few such numbers stay finite.
constexpr double kLargestCssNumber = 1e30;

struct Unit {
  std::string_view name;
  double size;
};

// Evaluates a number with one of the given units, or an expression of such numbers.
class Calculator {
 public:
  explicit Calculator(std::span<const Unit> units) : units_(units) {}

  std::optional<double> evaluate(std::string_view text) const {
    Scanner scanner(withoutOuterSpaces(text));
    if (scanner.rest().starts_with('(')) return {};
    const std::optional<double> value = takeTerm(scanner, 0);
    if (!value || !scanner.atEnd() || !(std::abs(*value) <= kLargestCssNumber)) return {};
    return value;
  }

 private:
  std::optional<double> takeTerm(Scanner& scanner, int depth) const {
    if (const std::optional<double> number = scanner.takeNumber()) {
      const std::string_view name = scanner.takeUntil(" \t\r\n\f*/");
      if (name.empty()) return number;
      const auto unit =
          std::ranges::find_if(units_, [&](const Unit& u) { return isKeyword(name, u.name); });
      return unit == units_.end() ? std::nullopt : std::optional(*number * unit->size);
    }
    const std::optional<Call> call = depth < kDeepestCss ? takeCall(scanner) : std::nullopt;
    if (!call) return {};
    std::vector<double> values;
    for (const std::string_view argument : splitAt(call->arguments, ',')) {
      const std::optional<double> value = sum(Scanner(argument), depth + 1);
      if (!value) return {};
      values.push_back(*value);
    }
    if (call->name == "min") return std::ranges::min(values);
    if (call->name == "max") return std::ranges::max(values);
    if (call->name == "clamp" && values.size() == 3) {
      return std::max(values[0], std::min(values[1], values[2]));
    }
    if ((call->name == "calc" || call->name.empty()) && values.size() == 1) return values[0];
    return {};
  }

  std::optional<double> takeProduct(Scanner& scanner, int depth) const {
    std::optional<double> product = takeTerm(scanner, depth);
    while (product) {
      const bool times = scanner.takeMark("*");
      if (!times && !scanner.takeMark("/")) break;
      const std::optional<double> factor = takeTerm(scanner, depth);
      if (!factor || (!times && *factor == 0)) return {};
      product = times ? *product * *factor : *product / *factor;
    }
    return product;
  }

  std::optional<double> sum(Scanner scanner, int depth) const {
    std::optional<double> total = takeProduct(scanner, depth);
    while (total && !scanner.atEnd()) {
      const bool plus = scanner.takeMark("+");
      if (!plus && !scanner.takeMark("-")) return {};
      const std::optional<double> term = takeProduct(scanner, depth);
      if (!term) return {};
      *total += plus ? *term : -*term;
    }
    return total;
  }

  std::span<const Unit> units_;
};

}  // namespace

std::optional<double> parseLength(std::string_view text, const LengthBasis& basis) {
  // Of Noto Serif and Noto Sans, to within a hundredth.
  constexpr double kXHeight = 0.536;
  constexpr double kZeroWidth = 0.565;
  const auto [width, height] = basis.window;
  const Unit units[] = {{"px", 1},
                        {"%", basis.whole / 100},
                        {"em", basis.fontSize},
                        {"rem", basis.rootFontSize},
                        {"ex", kXHeight * basis.fontSize},
                        {"ch", kZeroWidth * basis.fontSize},
                        {"pt", 96.0 / 72},
                        {"pc", 16},
                        {"in", 96},
                        {"cm", 96 / 2.54},
                        {"mm", 96 / 25.4},
                        {"q", 96 / 101.6},
                        {"vw", width / 100},
                        {"vh", height / 100},
                        {"vmin", std::min(width, height) / 100},
                        {"vmax", std::max(width, height) / 100}};
  return Calculator(units).evaluate(text);
}

std::optional<std::vector<double>> parseLengths(std::string_view text, const LengthBasis& basis) {
  std::vector<double> lengths;
  for (const std::string_view piece : splitAt(text, ',')) {
    for (const std::string_view word : wordsOf(piece)) {
      const std::optional<double> length = parseLength(word, basis);
      if (!length) return {};
      lengths.push_back(*length);
    }
  }
  return lengths;
}

std::optional<double> parseNumber(std::string_view text, double whole) {
  const Unit units[] = {{"%", whole / 100}};
  return Calculator(units).evaluate(text);
}

std::optional<double> parseAngle(std::string_view text) {
  constexpr Unit kUnits[] = {
      {"deg", 1}, {"grad", 0.9}, {"rad", 180 / std::numbers::pi}, {"turn", 360}};
  return Calculator(kUnits).evaluate(text);
}

std::optional<double> parseTime(std::string_view text) {
  constexpr Unit kUnits[] = {{"s", 1}, {"ms", 0.001}, {"min", 60}, {"h", 3600}};
  return Calculator(kUnits).evaluate(text);
}

std::vector<double> leadingNumbers(std::string_view text) {
  std::vector<double> numbers;
  Scanner scanner(text);
  scanner.skipSpaces();
  while (const std::optional<double> number = scanner.takeNumber()) {
    if (std::abs(*number) > kLargestCssNumber) break;
    numbers.push_back(*number);
    scanner.takeMark(",");
  }
  return numbers;
}

bool lacksUnit(std::string_view text) {
  Scanner scanner(withoutOuterSpaces(text));
  return scanner.takeNumber().value_or(0) != 0 && scanner.atEnd();
}

}  // namespace offstage::renderer::svg
