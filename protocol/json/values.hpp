#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/base/color.hpp"
#include "protocol/base/error.hpp"
#include "protocol/base/geometry.hpp"
#include "protocol/json/json.hpp"

// Turns single JSON values into typed ones. Each reader throws an Error that points at the value.
namespace offstage::protocol {

[[noreturn]] void failAt(const Json& value, ErrorCode code, std::string detail);
// `detail` says <limit> where the name of the setting goes.
[[noreturn]] void failLimit(const Json& value, Limit limit, std::string detail);
// Both say "Expected `allowed`, but got" the value.
[[noreturn]] void failType(const Json& value, std::string_view allowed);
[[noreturn]] void failValue(const Json& value, std::string_view allowed);

struct Range {
  double min = -kLargestNumber;
  double max = kLargestNumber;
  bool excludesMin = false;

  bool holds(double value) const {
    return (excludesMin ? value > min : value >= min) && value <= max;
  }
};

constexpr Range kAnyNumber;
constexpr Range kNotNegative{.min = 0};
constexpr Range kPositive{.min = 0, .excludesMin = true};
constexpr Range kFraction{0, 1};

double readNumberIn(const Json& value, const Range& range);
inline double readNumber(const Json& value) { return readNumberIn(value, kAnyNumber); }
inline double readLength(const Json& value) { return readNumberIn(value, kNotNegative); }
inline double readPositive(const Json& value) { return readNumberIn(value, kPositive); }
inline double readFraction(const Json& value) { return readNumberIn(value, kFraction); }
int readInteger(const Json& value, const Range& range);
bool readBoolean(const Json& value);
std::string_view readString(const Json& value);
std::string_view readName(const Json& value);  // A string that is not empty.
Color readColor(const Json& value);

// `form` shows the user what is allowed, such as "[x, y]".
std::span<const Json> readArray(const Json& value, std::string_view form);
std::span<const Json> readTuple(const Json& value, size_t size, std::string_view form);
// An array whose items go in groups of `stride`.
std::span<const Json> readFlatArray(const Json& value, size_t stride, std::string_view form);
Vec2 readVec2In(const Json& value, const Range& range);
inline Vec2 readVec2(const Json& value) { return readVec2In(value, kAnyNumber); }
std::vector<Vec2> readPoints(const Json& value);  // [x1, y1, x2, y2, ...]

// In a list of nodes, entries or spans, as in an object, null means absent.
inline bool isAbsent(const Json& value) { return value.kind() == Json::Kind::Null; }

// A member that is absent, or only a note.
inline bool isIgnored(const Json& member) {
  return isAbsent(member) || member.key() == "$schema" || member.key() == "$comment";
}

// A row of an enumeration's table of names.
template <typename T>
struct Choice {
  std::string_view name;
  T value;
};

// Suggests `meant`, or else the nearest of `names`.
[[noreturn]] void failChoice(const Json& value, std::span<const std::string_view> names,
                             std::string_view meant = {});

// `choices` is an array of Choice, or of other pairs of a name and a value.
template <typename Choices>
auto readChoice(const Json& value, const Choices& choices) {
  std::array<std::string_view, sizeof(choices) / sizeof(choices[0])> names;
  size_t count = 0;
  for (const auto& [name, meaning] : choices) {
    if (value.kind() == Json::Kind::String && value.string() == name) return meaning;
    names[count++] = name;
  }
  failChoice(value, names);
}

}  // namespace offstage::protocol
