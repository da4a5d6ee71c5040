#include "protocol/gradients/gradient_words.hpp"

#include <fmt/core.h>

#include <span>

#include "protocol/base/error.hpp"
#include "protocol/base/limits.hpp"
#include "protocol/base/scanner.hpp"
#include "protocol/base/spelling.hpp"

namespace offstage::protocol {
namespace {

// A longer one is refused before its words take many times its memory.
constexpr size_t kLongestGradient = size_t{64} << 10;

struct CssUnit {
  std::string_view name;
  CssLength size;
};

constexpr CssUnit kLengthUnits[] = {{"px", {1, 0}}, {"rem", {16, 0}}, {"%", {0, 0.01}}};
constexpr CssUnit kAngleUnits[] = {{"deg", {0, 1.0 / 360}},
                                   {"grad", {0, 1.0 / 400}},
                                   {"rad", {0, 0.5 / std::numbers::pi}},
                                   {"turn", {0, 1}},
                                   {"%", {0, 0.01}}};

std::string withoutCssComments(std::string_view text) {
  std::string rest;
  for (size_t start = 0; (start = text.find("/*")) != std::string_view::npos;) {
    const size_t end = text.find("*/", start + 2);
    if (end == std::string_view::npos) failGradient("a comment is not closed");
    rest.append(text.substr(0, start)).push_back(' ');
    text.remove_prefix(end + 2);
  }
  return rest.append(text);
}

// From after the opening bracket to after the closing one.
std::vector<std::vector<std::string>> takeArguments(Scanner& scanner) {
  std::vector<std::vector<std::string>> arguments(1);
  std::string word;
  for (int depth = 0; depth >= 0; scanner.skip(1)) {
    if (scanner.atEnd()) failGradient("a closing bracket is missing");
    const char c = scanner.rest().front();
    const bool endsWord = depth == 0 && (c == ',' || c == ')' || kSpaces.find(c) != kSpaces.npos);
    depth += (c == '(' ? 1 : 0) - (c == ')' ? 1 : 0);
    if (!endsWord) word += c;
    // Minified CSS has no space after a bracket.
    if (!word.empty() && (endsWord || (c == ')' && depth == 0))) {
      arguments.back().push_back(std::exchange(word, {}));
    }
    if (endsWord && (c == ',' || c == ')') && arguments.back().empty()) {
      failGradient("a colour is missing before a comma or the closing bracket");
    }
    if (endsWord && c == ',') arguments.emplace_back();
  }
  return arguments;
}

std::optional<CssLength> takeMeasure(Scanner& scanner, std::span<const CssUnit> units,
                                     std::string_view allowed) {
  const std::string_view start = scanner.rest();
  const std::optional<double> number = scanner.takeNumber();
  if (!number) return std::nullopt;
  const std::string_view name = scanner.takeUntil(" \t\r\n\f)*/");
  const std::string_view written = start.substr(0, start.size() - scanner.rest().size());
  if (std::abs(*number) > kLargestNumber) failGradient(quote(written) + " is too large");
  if (*number == 0 && name.empty()) return CssLength{};
  const auto unit = std::ranges::find(units, name, &CssUnit::name);
  if (unit == units.end()) failGradient(fmt::format("{} must be {}", quote(written), allowed));
  return CssLength{*number * unit->size.pixels, *number * unit->size.part};
}

std::optional<CssLength> measureIn(std::string_view word, std::span<const CssUnit> units,
                                   std::string_view allowed) {
  Scanner scanner(word);
  if (!scanner.take("calc(")) {
    const std::optional<CssLength> measure = takeMeasure(scanner, units, allowed);
    return scanner.atEnd() ? measure : std::nullopt;
  }
  CssLength sum;
  scanner.skipSpaces();
  for (double sign = 1; const auto term = takeMeasure(scanner, units, allowed);) {
    sum = {sum.pixels + sign * term->pixels, sum.part + sign * term->part};
    if (scanner.takeMark(")")) return sum;
    sign = scanner.takeMark("-") ? -1 : 1;
    if (sign > 0 && !scanner.takeMark("+")) break;
  }
  failGradient(quote(word) + " may only add and subtract, as in calc(50% - 1px)");
}

}  // namespace

void failGradient(std::string_view cause) {
  throw Error(ErrorCode::InvalidValue, fmt::format("Cannot read the gradient: {}", cause));
}

GradientWords splitGradient(std::string_view text) {
  text = withoutOuterSpaces(text);
  if (text.size() > kLongestGradient) {
    failGradient(fmt::format("it is longer than {} bytes", kLongestGradient));
  }
  const std::string plain = withoutCssComments(toLowerAscii(text));
  if (plain.find("var(") != std::string::npos) {
    failGradient("var() has no style sheet to look in; write its value, or use a param");
  }
  Scanner scanner(withoutOuterSpaces(plain));
  if (scanner.take("background-image") || scanner.take("background")) scanner.takeMark(":");
  GradientWords words{std::string(scanner.takeUntil("("))};
  if (!scanner.take("(")) failGradient("an opening bracket is missing");
  words.arguments = takeArguments(scanner);
  if (scanner.takeMark(",")) {
    failGradient("a paint is one gradient; draw each layer of a background as a rect of its own");
  }
  scanner.takeMark("!important");
  scanner.takeMark(";");
  if (!scanner.atEnd()) failGradient(quote(scanner.rest()) + " follows its closing bracket");
  return words;
}

std::optional<CssLength> lengthIn(std::string_view word) {
  return measureIn(word, kLengthUnits, "a length in px, rem or %");
}

std::optional<CssLength> angleIn(std::string_view word) {
  return measureIn(word, kAngleUnits, "an angle in deg, grad, rad or turn");
}

}  // namespace offstage::protocol
