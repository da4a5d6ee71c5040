#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "protocol/base/geometry.hpp"

// Every result is finite. It is absent if the text is anything else.
namespace offstage::renderer::svg {

constexpr double kDefaultFontSize = 16;

// What relative lengths refer to.
struct LengthBasis {
  double whole = 100;  // 100%.
  double fontSize = kDefaultFontSize;
  double rootFontSize = kDefaultFontSize;
  Size window{100, 100};
};

// What a percentage refers to in a length that lies along neither axis, such as a radius.
inline double meanSideOf(Size size) {
  return Vec2{size.width, size.height}.length() / std::numbers::sqrt2;
}

// In pixels. A bare number counts as pixels. Reads calc(), min(), max() and clamp().
std::optional<double> parseLength(std::string_view text, const LengthBasis& basis = {});
// With spaces or commas between them.
std::optional<std::vector<double>> parseLengths(std::string_view text, const LengthBasis& basis);

// A number, or a percentage of `whole`.
std::optional<double> parseNumber(std::string_view text, double whole = 1);
// In degrees, which a bare number also means.
std::optional<double> parseAngle(std::string_view text);
// In seconds, which a bare number also means.
std::optional<double> parseTime(std::string_view text);

// The numbers at the start of a list in an SVG attribute.
std::vector<double> leadingNumbers(std::string_view text);

// True for a number other than zero that has no unit.
bool lacksUnit(std::string_view text);

}  // namespace offstage::renderer::svg
