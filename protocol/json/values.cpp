#include "protocol/json/values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "protocol/base/spelling.hpp"

namespace offstage::protocol {
namespace {

std::string describeValue(const Json& value) {
  switch (value.kind()) {
    case Json::Kind::Boolean:
      return value.boolean() ? "true" : "false";
    case Json::Kind::Number:
      return fmt::format("{}", value.number());
    case Json::Kind::String:
      return "the string " + quote(value.string());
    case Json::Kind::Array:
      return fmt::format("an array of {}", value.items().size());
    case Json::Kind::Object:
      return "an object";
    case Json::Kind::Null:
      break;
  }
  return "null";
}

std::string describeBound(double bound) {
  if (std::abs(bound) == kLargestNumber) return bound < 0 ? "-1e9" : "1e9";
  return fmt::format("{}", bound);
}

std::string mismatch(const Json& value, std::string_view allowed) {
  return fmt::format("Expected {}, but got {}", allowed, describeValue(value));
}

[[noreturn]] void failNumber(const Json& value, std::string_view noun, const Range& range) {
  const std::string allowed = fmt::format(
      "{} {} {} {} {}", noun, range.excludesMin ? "above" : "from", describeBound(range.min),
      range.excludesMin ? "and up to" : "to", describeBound(range.max));
  if (value.kind() != Json::Kind::Number) failType(value, allowed);
  failValue(value, allowed);
}

// Empty unless CSS has this word for one of `names`, and spells it too differently to be guessed.
std::string_view nameForCssValue(std::string_view value, std::span<const std::string_view> names) {
  constexpr std::pair<std::string_view, std::string_view> kCssValues[] = {
      {"capitalize", "title"}, {"hidden", "clip"},       {"break-word", "normal"},
      {"oblique", "italic"},   {"pixelated", "nearest"}, {"crisp-edges", "nearest"},
      {"plus-lighter", "add"}};
  for (const auto& [css, ours] : kCssValues) {
    if (css == value && std::ranges::count(names, ours) > 0) return ours;
  }
  return {};
}

double clampInto(const Range& range, double number) {
  constexpr double kJustAbove = 0.001;
  return std::clamp(number, range.min + (range.excludesMin ? kJustAbove : 0), range.max);
}

}  // namespace

void failAt(const Json& value, ErrorCode code, std::string detail) {
  throw Error(code, std::move(detail), value.pointer());
}

void failLimit(const Json& value, Limit limit, std::string detail) {
  throw limitError(limit, std::move(detail), value.pointer());
}

void failType(const Json& value, std::string_view allowed) {
  failAt(value, ErrorCode::WrongType, mismatch(value, allowed));
}

void failValue(const Json& value, std::string_view allowed) {
  failAt(value, ErrorCode::InvalidValue, mismatch(value, allowed));
}

void failChoice(const Json& value, std::span<const std::string_view> names,
                std::string_view meant) {
  if (value.kind() != Json::Kind::String) failType(value, "one of " + listNames(names));
  if (meant.empty()) meant = nameForCssValue(value.string(), names);
  failAt(value, ErrorCode::InvalidValue,
         fmt::format("Unknown value {}{}. Allowed: {}", quote(value.string()),
                     didYouMean(meant.empty() ? nearestName(value.string(), names) : meant),
                     listNames(names)));
}

double readNumberIn(const Json& value, const Range& range) {
  if (value.kind() == Json::Kind::Number && range.holds(value.number())) return value.number();
  if (value.interpolated()) return clampInto(range, value.number());
  failNumber(value, "a number", range);
}

int readInteger(const Json& value, const Range& range) {
  if (value.kind() == Json::Kind::Number && range.holds(value.number()) &&
      value.number() == std::floor(value.number())) {
    return static_cast<int>(value.number());
  }
  if (value.interpolated()) return static_cast<int>(std::lround(clampInto(range, value.number())));
  failNumber(value, "a whole number", range);
}

bool readBoolean(const Json& value) {
  if (value.kind() != Json::Kind::Boolean) failType(value, "true or false");
  return value.boolean();
}

std::string_view readString(const Json& value) {
  if (value.kind() != Json::Kind::String) failType(value, "a string");
  return value.string();
}

std::string_view readName(const Json& value) {
  if (readString(value).empty()) failValue(value, "a string that is not empty");
  return value.string();
}

Color readColor(const Json& value) {
  constexpr std::string_view kAllowed =
      "a colour (#rgb, #rgba, #rrggbb, #rrggbbaa, rgb(), rgba(), hsl(), hsla(), hwb(), lab(), "
      "lch(), oklab(), oklch(), color() or a CSS name)";
  if (value.kind() != Json::Kind::String) failType(value, kAllowed);
  if (const Color* mixed = value.mixedColor()) return *mixed;
  if (const std::optional<Color> color = parseColor(value.string())) return *color;
  const std::string asHex = fmt::format("#{}", value.string());
  const std::string_view meant =
      parseColor(asHex) ? std::string_view(asHex) : nearestColorName(value.string());
  failAt(value, ErrorCode::InvalidValue, mismatch(value, kAllowed) + didYouMean(meant));
}

std::span<const Json> readArray(const Json& value, std::string_view form) {
  if (value.kind() != Json::Kind::Array) failType(value, form);
  return value.items();
}

std::span<const Json> readTuple(const Json& value, size_t size, std::string_view form) {
  if (readArray(value, form).size() != size) failValue(value, form);
  return value.items();
}

std::span<const Json> readFlatArray(const Json& value, size_t stride, std::string_view form) {
  const std::span<const Json> items = readArray(value, form);
  if (!items.empty() && items[0].kind() == Json::Kind::Array) failType(items[0], form);
  if (items.size() % stride != 0) failValue(value, form);
  return items;
}

Vec2 readVec2In(const Json& value, const Range& range) {
  const std::span<const Json> pair = readTuple(value, 2, "[x, y]");
  return {readNumberIn(pair[0], range), readNumberIn(pair[1], range)};
}

std::vector<Vec2> readPoints(const Json& value) {
  constexpr std::string_view kForm = "pairs of numbers in one flat array, [x1, y1, x2, y2, ...]";
  const std::span<const Json> numbers = readFlatArray(value, 2, kForm);
  std::vector<Vec2> points;
  points.reserve(numbers.size() / 2);
  for (size_t i = 0; i < numbers.size(); i += 2) {
    points.push_back({readNumber(numbers[i]), readNumber(numbers[i + 1])});
  }
  return points;
}

}  // namespace offstage::protocol
