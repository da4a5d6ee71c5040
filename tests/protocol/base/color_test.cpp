#include "protocol/base/color.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <cmath>
#include <string>

#include "protocol/base/color_names.hpp"
#include "protocol/base/color_spaces.hpp"
#include "tests/namespaces.hpp"

namespace offstage {
namespace {

std::string hexOf(std::string_view text) {
  const std::optional<Color> color = parseColor(text);
  if (!color) return "refused";
  const auto byte = [](float channel) { return std::lround(channel * 255); };
  return fmt::format("{:02x}{:02x}{:02x}{:02x}", byte(color->r), byte(color->g), byte(color->b),
                     byte(color->a));
}

TEST(Color, ReadsEveryCssForm) {
  const std::pair<const char*, const char*> cases[] = {
      {"#1aF", "11aaffff"},
      {"#1af8", "11aaff88"},
      {"#4338CA", "4338caff"},
      {"#ffffff80", "ffffff80"},
      {" \t#000\n", "000000ff"},
      {"rgb(1,2,3)", "010203ff"},
      {"RGBA( 1 , 2 , 3 , .2 )", "01020333"},
      {"rgb(1, 2, 3, 40%)", "01020366"},
      {"rgba(100% 20% 0%/0.6)", "ff330099"},
      {"rgb(300 -4 +1e1 / 2)", "ff000aff"},
      {"rgb(none 255 none)", "00ff00ff"},
      {"hsl(120, 100%, 50%)", "00ff00ff"},
      {"hsl(-120deg 100% 50%)", "0000ffff"},
      {"hsla(0.5turn, 100%, 20%, 0.2)", "00666633"},
      {"hsl(200grad 100 50)", "00ffffff"},
      {"hsl(3.14159265rad 100% 50% / 80%)", "00ffffcc"},
      {"hsl(630 50% 40%)", "663399ff"},
      {"hsl(45 0% 100%)", "ffffffff"},
      {"hwb(120 0% 49.8%)", "008000ff"},
      {"hwb(0 60% 60% / 0.2)", "80808033"},
      {"hwb(90 120% 30%)", "ccccccff"},
      {"lab(46.2775% -47.5621 48.5837)", "008000ff"},
      {"LCH(46.2775 67.9892 134.3912deg)", "008000ff"},
      {"oklab(51.975% -0.1403 0.10768)", "008000ff"},
      {"oklch(0.51975 44.215% 142.495 / none)", "00800000"},
      {"oklch(1 none none)", "ffffffff"},
      {"color(display-p3 0.21604 0.49418 0.13151)", "008000ff"},
      {"Transparent", "00000000"},
      {"RebeccaPurple", "663399ff"},
      {"green", "008000ff"},
      {"gray", "808080ff"},
      {"gold", "ffd700ff"},
  };
  for (const auto& [text, hex] : cases) EXPECT_EQ(hexOf(text), hex) << text;
}

TEST(Color, RefusesWhatCssDoes) {
  for (const char* text : {"",
                           " ",
                           "#",
                           "#12",
                           "#12345",
                           "#1234567",
                           "#123456789",
                           "#ggg",
                           "#-12",
                           "#0x1",
                           "fff",
                           "redd",
                           "zzz",
                           "rgb",
                           "rgb()",
                           "rgb(1,2)",
                           "rgb(1,2,3",
                           "rgb(1,2,3,)",
                           "rgb(1,2 3)",
                           "rgb(1 2 3 4)",
                           "rgb(1,2,3/1)",
                           "rgb(1,2,3,4,5)",
                           "rgb(1,2,3)x",
                           "rgb(nan,0,0)",
                           "rgb(1px,2,3)",
                           "hsl(inf 0% 0%)",
                           "oklch(0.5, 0.1, 20)",
                           "oklch(0.5 0.1)",
                           "laba(1 2 3)",
                           "color(oklab 1 0 0)",
                           "color(rec2020 1 0 0)",
                           "hsl(10% 0% 0%)"}) {
    EXPECT_EQ(hexOf(text), "refused") << text;
  }
}

TEST(Color, SurvivesEverySpace) {
  for (int space = 0; space <= static_cast<int>(ColorSpace::Oklch); ++space) {
    for (const NamedColor& named : kNamedColors) {
      const CssColor color = parseColorInItsSpace(named.name).value();
      const Color back = clipToSrgb(convertColor(color, static_cast<ColorSpace>(space)));
      const auto [r, g, b] = color.components;
      EXPECT_LT(std::abs(back.r - r) + std::abs(back.g - g) + std::abs(back.b - b), 1e-3)
          << named.name << " in " << space;
    }
  }
}

TEST(Color, MixesWithAGreyAtItsOwnHue) {
  for (const ColorSpace space :
       {ColorSpace::Hsl, ColorSpace::Hwb, ColorSpace::Lch, ColorSpace::Oklch}) {
    const auto in = [&](const char* text) {
      return convertColor(parseColorInItsSpace(text).value(), space);
    };
    const size_t hue = hueIndexOf(space).value();
    for (const char* grey : {"white", "gray", "black", "oklch(0.5 0 300)", "hsl(40 0% 20%)"}) {
      EXPECT_NEAR(mixColors(in(grey), in("teal"), 0.3).components[hue], in("teal").components[hue],
                  1e-9)
          << grey;
    }
  }
}

TEST(Color, FindsEveryName) {
  for (const NamedColor& color : kNamedColors) {
    EXPECT_EQ(hexOf(color.name), fmt::format("{:06x}ff", color.rgb));
  }
}

}  // namespace
}  // namespace offstage
