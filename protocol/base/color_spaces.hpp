#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "protocol/base/color.hpp"

// Colours as CSS has them, before they are brought into sRGB.
namespace offstage {

// Those up to XyzD65 are the spaces of color().
enum class ColorSpace : uint8_t {
  Srgb,
  LinearSrgb,
  DisplayP3,
  XyzD50,
  XyzD65,
  Hsl,
  Hwb,
  Lab,
  Lch,
  Oklab,
  Oklch,
};

// Which way a mix goes round the hues.
enum class HuePath : uint8_t { Shorter, Longer, Increasing, Decreasing };

using ColorComponents = std::array<double, 3>;

// A hue is in turns, and what hsl() and hwb() give as percentages is from 0 to 1. A component or an
// alpha that is NaN is CSS's `none`: 0 when it is shown, and the other colour's in a mix.
struct CssColor {
  ColorSpace space = ColorSpace::Srgb;
  ColorComponents components{};
  double alpha = 1;
  bool legacy = false;  // Hex, a name, rgb(), hsl() or hwb(): gradients of only these mix in sRGB.
};

std::optional<CssColor> parseColorInItsSpace(std::string_view text);

// `name` is in lower case.
std::optional<ColorSpace> colorSpaceNamed(std::string_view name);
// Which component is the hue, if one is.
std::optional<size_t> hueIndexOf(ColorSpace space);

// For a mix: a grey comes out with no hue.
CssColor convertColor(const CssColor& color, ColorSpace space);
// As in browsers, each channel of a colour outside sRGB is clipped.
Color clipToSrgb(const CssColor& color);
// Premultiplied. Both are in one space.
CssColor mixColors(CssColor from, CssColor to, double part, HuePath path = HuePath::Shorter);

}  // namespace offstage
