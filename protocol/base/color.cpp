#include "protocol/base/color.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numbers>
#include <vector>

#include "protocol/base/color_names.hpp"
#include "protocol/base/scanner.hpp"
#include "protocol/base/spelling.hpp"

namespace offstage {
namespace {

// Unpacks RGBA from channels of four or eight bits.
Color unpackColor(uint32_t rgba, int bits) {
  const uint32_t full = (1U << bits) - 1;
  const auto channel = [&](int place) {
    return static_cast<float>((rgba >> (place * bits)) & full) / static_cast<float>(full);
  };
  return {channel(3), channel(2), channel(1), channel(0)};
}

std::optional<Color> parseHexColor(std::string_view digits) {
  uint32_t value = 0;
  const char* end = digits.data() + digits.size();
  if (std::from_chars(digits.data(), end, value, 16).ptr != end) return {};
  if (digits.size() == 3) return unpackColor(value << 4 | 0xF, 4);
  if (digits.size() == 4) return unpackColor(value, 4);
  if (digits.size() == 6) return unpackColor(value << 8 | 0xFF, 8);
  if (digits.size() == 8) return unpackColor(value, 8);
  return {};
}

std::optional<Color> parseColorName(std::string_view name) {
  if (name == "transparent") return Color{};
  const auto* found =
      std::lower_bound(kNamedColors.begin(), kNamedColors.end(), name,
                       [](const NamedColor& color, std::string_view n) { return color.name < n; });
  if (found == kNamedColors.end() || found->name != name) return {};
  return unpackColor(found->rgb << 8 | 0xFF, 8);
}

// From 0 to 1, given as a percentage or as a part of `whole`.
std::optional<double> takeFraction(Scanner& scanner, double whole) {
  if (scanner.take("none")) return 0;
  const std::optional<double> number = scanner.takeNumber();
  if (!number) return {};
  return std::clamp(*number / (scanner.take("%") ? 100 : whole), 0.0, 1.0);
}

// In turns, from 0 to 1.
std::optional<double> takeHue(Scanner& scanner) {
  if (scanner.take("none")) return 0;
  const std::optional<double> number = scanner.takeNumber();
  if (!number) return {};
  double turn = 360;
  if (scanner.take("grad")) {
    turn = 400;
  } else if (scanner.take("rad")) {
    turn = 2 * std::numbers::pi;
  } else if (scanner.take("turn")) {
    turn = 1;
  } else {
    scanner.take("deg");
  }
  return *number / turn - std::floor(*number / turn);
}

using Components = std::array<double, 3>;

Components hslToRgb(const Components& hsl) {
  const double lightness = hsl[2];
  const double reach = hsl[1] * std::min(lightness, 1 - lightness);
  const auto channel = [&](double twelfths) {
    const double k = std::fmod(twelfths + hsl[0] * 12, 12);
    return lightness - reach * std::clamp(std::min(k - 3, 9 - k), -1.0, 1.0);
  };
  return {channel(0), channel(8), channel(4)};
}

// What follows the name: either "(a, b, c, alpha)" or "(a b c / alpha)".
std::optional<Color> parseColorArguments(Scanner scanner, bool hsl) {
  scanner.take("a");
  if (!scanner.takeMark("(")) return {};
  const bool commas = scanner.rest().find(',') != std::string_view::npos;
  Components components{};
  for (size_t i = 0; i < components.size(); ++i) {
    if (i > 0 && scanner.takeMark(",") != commas) return {};
    const auto value = hsl && i == 0 ? takeHue(scanner) : takeFraction(scanner, hsl ? 100 : 255);
    if (!value) return {};
    components[i] = *value;
  }
  std::optional<double> alpha = 1;
  if (scanner.takeMark(commas ? "," : "/")) alpha = takeFraction(scanner, 1);
  if (!alpha || !scanner.takeMark(")") || !scanner.atEnd()) return {};
  const auto [r, g, b] = hsl ? hslToRgb(components) : components;
  return Color{static_cast<float>(r), static_cast<float>(g), static_cast<float>(b),
               static_cast<float>(*alpha)};
}

}  // namespace

std::optional<Color> parseColor(std::string_view text) {
  text = withoutOuterSpaces(text);
  if (text.starts_with('#')) return parseHexColor(text.substr(1));
  const std::string lowered = toLowerAscii(text);
  Scanner scanner(lowered);
  if (scanner.take("rgb")) return parseColorArguments(scanner, false);
  if (scanner.take("hsl")) return parseColorArguments(scanner, true);
  return parseColorName(lowered);
}

std::string_view nearestColorName(std::string_view text) {
  if (text == "none") return "transparent";
  std::vector<std::string_view> names{"transparent"};
  for (const NamedColor& color : kNamedColors) names.push_back(color.name);
  return nearestName(text, names);
}

}  // namespace offstage
