#include "protocol/base/color.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>
#include <numbers>
#include <vector>

#include "protocol/base/color_names.hpp"
#include "protocol/base/color_spaces.hpp"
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

constexpr double kNoComponent = std::numeric_limits<double>::quiet_NaN();
constexpr double kHugeComponent = 1e6;

// How a component that is no hue is written.
struct ComponentScale {
  double numberUnit;   // Divides a plain number.
  double percentUnit;  // Divides a percentage.
  double min = 0;
  double max = 1;
};

constexpr ComponentScale kHueScale{};
constexpr ComponentScale kAlphaScale{1, 100};
constexpr ComponentScale kByteScale{255, 100};
constexpr ComponentScale kPercentScale{100, 100};
constexpr ComponentScale kHwbScale{100, 100, 0, kHugeComponent};  // Past 100%, the ratio counts.
constexpr ComponentScale kLabLightness{1, 1, 0, 100};

constexpr ComponentScale signedScale(double full) {
  return {1, 100 / full, -kHugeComponent, kHugeComponent};
}
constexpr ComponentScale chromaScale(double full) { return {1, 100 / full, 0, kHugeComponent}; }

struct ColorFunction {
  std::string_view name;
  ColorSpace space;
  std::array<ComponentScale, 3> scales;
};

constexpr ColorFunction kColorFunctions[] = {
    {"rgb", ColorSpace::Srgb, {kByteScale, kByteScale, kByteScale}},
    {"hsl", ColorSpace::Hsl, {kHueScale, kPercentScale, kPercentScale}},
    {"hwb", ColorSpace::Hwb, {kHueScale, kHwbScale, kHwbScale}},
    {"lab", ColorSpace::Lab, {kLabLightness, signedScale(125), signedScale(125)}},
    {"lch", ColorSpace::Lch, {kLabLightness, chromaScale(150), kHueScale}},
    {"oklab", ColorSpace::Oklab, {kAlphaScale, signedScale(0.4), signedScale(0.4)}},
    {"oklch", ColorSpace::Oklch, {kAlphaScale, chromaScale(0.4), kHueScale}},
    {"color", ColorSpace::Srgb, {signedScale(1), signedScale(1), signedScale(1)}}};

std::optional<double> takeComponent(Scanner& scanner, const ComponentScale& scale) {
  if (scanner.take("none")) return kNoComponent;
  const std::optional<double> number = scanner.takeNumber();
  if (!number) return {};
  const double unit = scanner.take("%") ? scale.percentUnit : scale.numberUnit;
  return std::clamp(*number / unit, scale.min, scale.max);
}

// In turns, from 0 to 1.
std::optional<double> takeHue(Scanner& scanner) {
  if (scanner.take("none")) return kNoComponent;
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

// What follows the name: "(a b c / alpha)" or, for rgb() and hsl(), "(a, b, c, alpha)".
std::optional<CssColor> parseColorArguments(Scanner scanner, const ColorFunction& function) {
  const bool older = function.name == "rgb" || function.name == "hsl";
  if (older) scanner.take("a");
  if (!scanner.takeMark("(")) return {};
  CssColor color{.space = function.space, .legacy = older || function.name == "hwb"};
  if (function.name == "color") {
    const std::optional<ColorSpace> space = colorSpaceNamed(scanner.takeUntil(kSpaces));
    if (!space || *space > ColorSpace::XyzD65) return {};
    color.space = *space;
    scanner.skipSpaces();
  }
  const bool commas = older && scanner.rest().find(',') != std::string_view::npos;
  for (size_t i = 0; i < color.components.size(); ++i) {
    if (i > 0 && scanner.takeMark(",") != commas) return {};
    const std::optional<double> value = hueIndexOf(color.space) == i
                                            ? takeHue(scanner)
                                            : takeComponent(scanner, function.scales[i]);
    if (!value) return {};
    color.components[i] = *value;
  }
  std::optional<double> alpha = 1;
  if (scanner.takeMark(commas ? "," : "/")) alpha = takeComponent(scanner, kAlphaScale);
  if (!alpha || !scanner.takeMark(")") || !scanner.atEnd()) return {};
  color.alpha = *alpha;
  return color;
}

std::optional<CssColor> asCssColor(const std::optional<Color>& color) {
  if (!color) return {};
  return CssColor{ColorSpace::Srgb, {color->r, color->g, color->b}, color->a, true};
}

}  // namespace

std::optional<CssColor> parseColorInItsSpace(std::string_view text) {
  text = withoutOuterSpaces(text);
  if (text.starts_with('#')) return asCssColor(parseHexColor(text.substr(1)));
  const std::string lowered = toLowerAscii(text);
  Scanner scanner(lowered);
  for (const ColorFunction& function : kColorFunctions) {
    if (scanner.take(function.name)) return parseColorArguments(scanner, function);
  }
  return asCssColor(parseColorName(lowered));
}

double linearOfSrgb(double channel) {
  return channel <= 0.04045 ? channel / 12.92 : std::pow((channel + 0.055) / 1.055, 2.4);
}

double srgbOfLinear(double light) {
  return light <= 0.0031308 ? 12.92 * light : 1.055 * std::pow(light, 1 / 2.4) - 0.055;
}

std::optional<Color> parseColor(std::string_view text) {
  text = withoutOuterSpaces(text);
  if (text.starts_with('#')) return parseHexColor(text.substr(1));
  const std::optional<CssColor> color = parseColorInItsSpace(text);
  return color ? std::optional(clipToSrgb(*color)) : std::nullopt;
}

std::string_view nearestColorName(std::string_view text) {
  if (text == "none") return "transparent";
  std::vector<std::string_view> names{"transparent"};
  for (const NamedColor& color : kNamedColors) names.push_back(color.name);
  return nearestName(text, names);
}

}  // namespace offstage
