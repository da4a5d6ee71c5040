#include "protocol/base/color_spaces.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace offstage {
namespace {

using ColorMatrix = std::array<ColorComponents, 3>;

constexpr double kNone = std::numeric_limits<double>::quiet_NaN();
constexpr double kTurn = 2 * std::numbers::pi;

constexpr ColorMatrix kP3ToLinear{
    {{1.224940, -0.224940, 0}, {-0.042057, 1.042057, 0}, {-0.019638, -0.078636, 1.098274}}};
constexpr ColorMatrix kD50ToLinear{{{3.134136, -1.617386, -0.490662},
                                    {-0.978795, 1.916254, 0.033443},
                                    {0.071955, -0.228977, 1.405386}}};
constexpr ColorMatrix kD65ToLinear{{{3.240970, -1.537383, -0.498611},
                                    {-0.969244, 1.875968, 0.041555},
                                    {0.055630, -0.203977, 1.056972}}};
constexpr ColorMatrix kConesToLinear{{{4.076742, -3.307712, 0.230970},
                                      {-1.268438, 2.609757, -0.341319},
                                      {-0.004196, -0.703419, 1.707615}}};
constexpr ColorMatrix kOklabToCones{
    {{1, 0.396338, 0.215804}, {1, -0.105561, -0.063854}, {1, -0.089484, -1.291486}}};
constexpr ColorComponents kD50White{0.964296, 1, 0.825105};

constexpr ColorMatrix inverseOf(const ColorMatrix& m) {
  const auto cofactor = [&](size_t row, size_t column) {
    const auto at = [&](size_t down, size_t right) {
      return m[(row + down) % 3][(column + right) % 3];
    };
    return at(1, 1) * at(2, 2) - at(1, 2) * at(2, 1);
  };
  const double determinant =
      m[0][0] * cofactor(0, 0) + m[0][1] * cofactor(0, 1) + m[0][2] * cofactor(0, 2);
  ColorMatrix inverse{};
  for (size_t i = 0; i < 9; ++i) inverse[i % 3][i / 3] = cofactor(i / 3, i % 3) / determinant;
  return inverse;
}

ColorComponents operator*(const ColorMatrix& m, const ColorComponents& c) {
  const auto row = [&](size_t i) { return m[i][0] * c[0] + m[i][1] * c[1] + m[i][2] * c[2]; };
  return {row(0), row(1), row(2)};
}

// These two go on past 0 and 1, so that a colour outside sRGB survives them.
ColorComponents decoded(ColorComponents rgb) {
  for (double& c : rgb) c = std::copysign(linearOfSrgb(std::abs(c)), c);
  return rgb;
}

ColorComponents encoded(ColorComponents rgb) {
  for (double& c : rgb) c = std::copysign(srgbOfLinear(std::abs(c)), c);
  return rgb;
}

template <const ColorMatrix& kToLinear>
ColorComponents linearToSrgb(const ColorComponents& c) {
  return encoded(kToLinear * c);
}

template <const ColorMatrix& kToLinear>
ColorComponents srgbToLinear(const ColorComponents& rgb) {
  static constexpr ColorMatrix kFromLinear = inverseOf(kToLinear);
  return kFromLinear * decoded(rgb);
}

ColorComponents hslToSrgb(const ColorComponents& hsl) {
  const double lightness = hsl[2];
  const double reach = hsl[1] * std::min(lightness, 1 - lightness);
  const auto channel = [&](double twelfths) {
    const double k = std::fmod(twelfths + hsl[0] * 12, 12);
    return lightness - reach * std::clamp(std::min(k - 3, 9 - k), -1.0, 1.0);
  };
  return {channel(0), channel(8), channel(4)};
}

ColorComponents hwbToSrgb(const ColorComponents& hwb) {
  const auto [hue, white, black] = hwb;
  ColorComponents rgb = hslToSrgb({hue, 1, 0.5});
  for (double& c : rgb)
    c = white + black >= 1 ? white / (white + black) : c * (1 - white - black) + white;
  return rgb;
}

ColorComponents srgbToHwb(const ColorComponents& rgb) {
  const auto [least, most] = std::ranges::minmax(rgb);
  if (most == least) return {0, least, 1 - most};
  const size_t top = std::ranges::max_element(rgb) - rgb.begin();
  const double sixths =
      2.0 * static_cast<double>(top) + (rgb[(top + 1) % 3] - rgb[(top + 2) % 3]) / (most - least);
  return {std::fmod(sixths + 6, 6) / 6, least, 1 - most};
}

ColorComponents srgbToHsl(const ColorComponents& rgb) {
  const auto [hue, white, black] = srgbToHwb(rgb);
  const double lightness = (white + 1 - black) / 2;
  const double room = std::min(lightness, 1 - lightness);
  return {hue, room > 1e-6 ? (lightness - white) / room : 0, lightness};
}

ColorComponents labToSrgb(const ColorComponents& lab) {
  const double y = (lab[0] + 16) / 116;
  ColorComponents xyz{y + lab[1] / 500, y, y - lab[2] / 200};
  for (size_t i = 0; i < 3; ++i) {
    const double f = xyz[i];
    xyz[i] = kD50White[i] * (f > 6.0 / 29 ? f * f * f : (116 * f - 16) * 27 / 24389);
  }
  return linearToSrgb<kD50ToLinear>(xyz);
}

ColorComponents srgbToLab(const ColorComponents& rgb) {
  ColorComponents f = srgbToLinear<kD50ToLinear>(rgb);
  for (size_t i = 0; i < 3; ++i) {
    const double c = f[i] / kD50White[i];
    f[i] = c > 216.0 / 24389 ? std::cbrt(c) : (24389.0 / 27 * c + 16) / 116;
  }
  return {116 * f[1] - 16, 500 * (f[0] - f[1]), 200 * (f[1] - f[2])};
}

ColorComponents oklabToSrgb(const ColorComponents& lab) {
  ColorComponents cones = kOklabToCones * lab;
  for (double& cone : cones) cone = cone * cone * cone;
  return linearToSrgb<kConesToLinear>(cones);
}

ColorComponents srgbToOklab(const ColorComponents& rgb) {
  static constexpr ColorMatrix kConesToOklab = inverseOf(kOklabToCones);
  ColorComponents cones = srgbToLinear<kConesToLinear>(rgb);
  for (double& cone : cones) cone = std::cbrt(cone);
  return kConesToOklab * cones;
}

ColorComponents fromPolar(const ColorComponents& lch) {
  return {lch[0], lch[1] * std::cos(kTurn * lch[2]), lch[1] * std::sin(kTurn * lch[2])};
}

ColorComponents toPolar(const ColorComponents& lab) {
  return {lab[0], std::hypot(lab[1], lab[2]), std::fmod(std::atan2(lab[2], lab[1]) / kTurn + 1, 1)};
}

struct SpaceRow {
  using Step = ColorComponents (*)(const ColorComponents&);

  std::string_view name;
  // A letter for each component. `none` passes between those of two spaces that have the same.
  std::string_view roles;
  Step toSrgb;
  Step fromSrgb;
};

ColorComponents unchanged(const ColorComponents& c) { return c; }

// In the order of ColorSpace.
constexpr SpaceRow kSpaceRows[] = {
    {"srgb", "rgb", unchanged, unchanged},
    {"srgb-linear", "rgb", [](const ColorComponents& c) { return encoded(c); },
     [](const ColorComponents& c) { return decoded(c); }},
    {"display-p3", "rgb",
     [](const ColorComponents& c) { return linearToSrgb<kP3ToLinear>(decoded(c)); },
     [](const ColorComponents& c) { return encoded(srgbToLinear<kP3ToLinear>(c)); }},
    {"xyz-d50", "rgb", linearToSrgb<kD50ToLinear>, srgbToLinear<kD50ToLinear>},
    {"xyz-d65", "rgb", linearToSrgb<kD65ToLinear>, srgbToLinear<kD65ToLinear>},
    {"hsl", "hcl", hslToSrgb, srgbToHsl},
    {"hwb", "hwk", hwbToSrgb, srgbToHwb},
    {"lab", "luv", labToSrgb, srgbToLab},
    {"lch", "lch", [](const ColorComponents& c) { return labToSrgb(fromPolar(c)); },
     [](const ColorComponents& c) { return toPolar(srgbToLab(c)); }},
    {"oklab", "luv", oklabToSrgb, srgbToOklab},
    {"oklch", "lch", [](const ColorComponents& c) { return oklabToSrgb(fromPolar(c)); },
     [](const ColorComponents& c) { return toPolar(srgbToOklab(c)); }}};

const SpaceRow& rowOf(ColorSpace space) { return kSpaceRows[static_cast<size_t>(space)]; }

ColorComponents srgbOf(const CssColor& color) {
  ColorComponents shown = color.components;
  for (double& c : shown) c = std::isnan(c) ? 0 : c;
  return rowOf(color.space).toSrgb(shown);
}

// A grey's hue is only rounding error or habit, and would tint a mix.
CssColor withoutGreysHue(CssColor color) {
  auto& [first, second, third] = color.components;
  if (color.space == ColorSpace::Lch && second < 0.02) third = kNone;
  if (color.space == ColorSpace::Oklch && second < 1e-4) third = kNone;
  if (color.space == ColorSpace::Hsl && second < 1e-4) first = kNone;
  if (color.space == ColorSpace::Hwb && second + third > 1 - 1e-4) first = kNone;
  return color;
}

double mixHues(double from, double to, double part, HuePath path) {
  double way = to - from;
  if (path == HuePath::Shorter && std::abs(way) > 0.5) way -= std::copysign(1, way);
  if (path == HuePath::Longer && std::abs(way) < 0.5) way += way > 0 ? -1 : 1;
  if (path == HuePath::Increasing && way < 0) way += 1;
  if (path == HuePath::Decreasing && way > 0) way -= 1;
  const double hue = from + part * way;
  return hue - std::floor(hue);
}

void fillInNone(double& one, double& other, double fallback) {
  if (std::isnan(one)) one = std::isnan(other) ? fallback : other;
  if (std::isnan(other)) other = one;
}

}  // namespace

std::optional<ColorSpace> colorSpaceNamed(std::string_view name) {
  if (name == "xyz") return ColorSpace::XyzD65;
  const SpaceRow* row = std::ranges::find(kSpaceRows, name, &SpaceRow::name);
  if (row == std::end(kSpaceRows)) return std::nullopt;
  return static_cast<ColorSpace>(row - std::begin(kSpaceRows));
}

std::optional<size_t> hueIndexOf(ColorSpace space) {
  const size_t index = rowOf(space).roles.find('h');
  return index == std::string_view::npos ? std::nullopt : std::optional(index);
}

CssColor convertColor(const CssColor& color, ColorSpace space) {
  if (color.space == space) return withoutGreysHue(color);
  CssColor result{space, rowOf(space).fromSrgb(srgbOf(color)), color.alpha, color.legacy};
  for (size_t i = 0; i < 3; ++i) {
    const size_t twin = rowOf(space).roles.find(rowOf(color.space).roles[i]);
    if (std::isnan(color.components[i]) && twin < 3) result.components[twin] = kNone;
  }
  return withoutGreysHue(result);
}

Color clipToSrgb(const CssColor& color) {
  const auto clip = [](double c) { return c > 0 ? static_cast<float>(std::min(c, 1.0)) : 0.F; };
  const auto [r, g, b] = srgbOf(color);
  return {clip(r), clip(g), clip(b), clip(color.alpha)};
}

CssColor mixColors(CssColor from, CssColor to, double part, HuePath path) {
  fillInNone(from.alpha, to.alpha, 0);
  CssColor mixed{from.space, {}, std::lerp(from.alpha, to.alpha, part), from.legacy && to.legacy};
  const double weight = mixed.alpha > 0 ? part * to.alpha / mixed.alpha : part;
  for (size_t i = 0; i < 3; ++i) {
    double& first = from.components[i];
    double& second = to.components[i];
    fillInNone(first, second, 0);
    mixed.components[i] = hueIndexOf(from.space) == i ? mixHues(first, second, part, path)
                                                      : std::lerp(first, second, weight);
  }
  return mixed;
}

}  // namespace offstage
