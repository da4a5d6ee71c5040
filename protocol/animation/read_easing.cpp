#include <fmt/core.h>

#include <array>
#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "protocol/animation/easing.hpp"
#include "protocol/base/scanner.hpp"
#include "protocol/base/spelling.hpp"
#include "protocol/json/values.hpp"

namespace offstage::protocol {
namespace {

using Family = PennerEase::Family;

constexpr Choice<Easing> kNamedEasings[] = {
    {"linear", LinearEase{}},
    {"ease", BezierEase{0.25, 0.1, 0.25, 1}},
    {"ease-in", BezierEase{0.42, 0, 1, 1}},
    {"ease-out", BezierEase{0, 0, 0.58, 1}},
    {"ease-in-out", BezierEase{0.42, 0, 0.58, 1}},
    {"step", StepsEase{}},
    {"step-start", StepsEase{1, true, false}},
    {"step-end", StepsEase{}},
};

// The long names are those of cocos2d-x.
constexpr Choice<Family> kEaseFamilies[] = {
    {"Sine", Family::Sine},     {"Quad", Family::Quad},        {"Cubic", Family::Cubic},
    {"Quart", Family::Quart},   {"Quint", Family::Quint},      {"Expo", Family::Expo},
    {"Circ", Family::Circ},     {"Back", Family::Back},        {"Elastic", Family::Elastic},
    {"Bounce", Family::Bounce}, {"Quadratic", Family::Quad},   {"Quartic", Family::Quart},
    {"Quintic", Family::Quint}, {"Exponential", Family::Expo}, {"Circle", Family::Circ},
};
constexpr Choice<PennerEase::Ends> kEaseEnds[] = {{"In", PennerEase::Ends::In},
                                                  {"Out", PennerEase::Ends::Out},
                                                  {"InOut", PennerEase::Ends::InOut}};

constexpr Choice<StepsEase> kStepPositions[] = {
    {"end", {1, false, true}},        {"start", {1, true, false}},
    {"jump-end", {1, false, true}},   {"jump-start", {1, true, false}},
    {"jump-none", {1, false, false}}, {"jump-both", {1, true, true}},
};

// Without case or separators, easeInQuad and ease-in-quad are the same.
std::string bareName(std::string_view name) {
  std::string bare = toLowerAscii(name);
  std::erase_if(bare, [](char c) { return c == '-' || c == '_' || c == ' '; });
  return bare;
}

std::optional<Easing> findEasing(std::string_view written) {
  const std::string name = bareName(written);
  for (const Choice<Easing>& easing : kNamedEasings) {
    if (name == bareName(easing.name)) return easing.value;
  }
  Scanner scanner(name);
  scanner.take("ease");
  for (const auto& ends : kEaseEnds) {
    const std::string part = bareName(ends.name);
    std::string_view rest = scanner.rest();
    if (rest.starts_with(part)) {
      rest.remove_prefix(part.size());
    } else if (rest.ends_with(part)) {
      rest.remove_suffix(part.size());
    } else {
      continue;
    }
    for (const Choice<Family>& family : kEaseFamilies) {
      if (rest == bareName(family.name)) return PennerEase{family.value, ends.value};
    }
  }
  return std::nullopt;
}

[[noreturn]] void failEasing(const Json& value) {
  std::vector<std::string> spellings;
  for (const Choice<Family>& family : kEaseFamilies) {
    for (const auto& ends : kEaseEnds) {
      spellings.push_back(fmt::format("ease{}{}", ends.name, family.name));
      spellings.push_back(fmt::format("{}{}", bareName(family.name), ends.name));
    }
  }
  std::vector<std::string_view> names;
  for (const Choice<Easing>& easing : kNamedEasings) names.push_back(easing.name);
  const std::string simple = listNames(names);
  names.insert(names.end(), spellings.begin(), spellings.end());
  failAt(
      value, ErrorCode::InvalidValue,
      fmt::format("Unknown ease {}{}. Give one of {}, steps(n), cubic-bezier(x1, y1, x2, y2), or "
                  "easeIn, easeOut or easeInOut followed by Sine, Quad, Cubic, Quart, Quint, "
                  "Expo, Circ, Back, Elastic or Bounce",
                  quote(value.string()), didYouMean(nearestName(bareName(value.string()), names)),
                  simple));
}

BezierEase parseBezierEase(Scanner scanner, const Json& value) {
  constexpr std::string_view kForm = "cubic-bezier(x1, y1, x2, y2), with x1 and x2 from 0 to 1";
  std::array<double, 4> numbers{};
  for (size_t i = 0; i < numbers.size(); ++i) {
    const std::optional<double> number = scanner.takeNumber();
    const Range& range = i % 2 == 0 ? kFraction : kAnyNumber;
    if (!number || !range.holds(*number) || !scanner.takeMark(i < 3 ? "," : ")")) {
      failValue(value, kForm);
    }
    numbers[i] = *number;
  }
  if (!scanner.atEnd()) failValue(value, kForm);
  return {numbers[0], numbers[1], numbers[2], numbers[3]};
}

StepsEase parseStepsEase(Scanner scanner, const Json& value) {
  const double count = scanner.takeNumber().value_or(0);
  std::optional<StepsEase> steps = StepsEase{};
  if (scanner.takeMark(",")) {
    steps.reset();
    for (const Choice<StepsEase>& position : kStepPositions) {
      if (!steps && scanner.take(position.name)) steps = position.value;
    }
  }
  const Range counts{.min = steps && !steps->jumpsAtStart && !steps->jumpsAtEnd ? 2.0 : 1.0};
  if (!steps || !counts.holds(count) || count != std::floor(count) || !scanner.takeMark(")") ||
      !scanner.atEnd()) {
    failValue(value,
              "steps(n) or steps(n, position), with a whole n from 1 and a position of start, end, "
              "jump-start, jump-end, jump-both or, from 2 steps, jump-none");
  }
  steps->count = count;
  return *steps;
}

}  // namespace

Easing readEasing(const Json& value) {
  if (value.kind() != Json::Kind::String) {
    const std::span<const Json> p = readTuple(value, 4, "the name of an ease, or [x1, y1, x2, y2]");
    return BezierEase{readFraction(p[0]), readNumber(p[1]), readFraction(p[2]), readNumber(p[3])};
  }
  const std::string text = toLowerAscii(value.string());
  Scanner scanner(text);
  const size_t bracket = text.find('(');
  const std::string function = bareName(scanner.rest().substr(0, bracket));
  scanner.skip(bracket);
  scanner.takeMark("(");
  if (function == "cubicbezier") return parseBezierEase(scanner, value);
  if (function == "steps") return parseStepsEase(scanner, value);
  if (const std::optional<Easing> easing = findEasing(text)) return *easing;
  failEasing(value);
}

}  // namespace offstage::protocol
