#include "protocol/gradients/gradient_text.hpp"

#include <gmock/gmock.h>

#include "tests/protocol/outcome.hpp"

namespace offstage {
namespace {

std::string filledWith(std::string_view text) {
  return withNode(fmt::format(R"("type": "rect", "fill": "{}")", text));
}

TEST(CssGradient, IsRefusedWithTheCause) {
  const std::pair<const char*, const char*> cases[] = {
      {"linear-gradient(red, blue", "a closing bracket is missing"},
      {"linear-gradient", "an opening bracket is missing"},
      {"linear-gradient(red,, blue)", "a colour is missing"},
      {"linear-gradient(to right)", "it has no colours"},
      {"linear-gradient(red, bleu)", R"("bleu" is not a colour)"},
      {"linear-gradient(red, currentColor)", R"("currentcolor" is not a colour)"},
      {"linear-gradient(red blue)", "is a comma missing"},
      {"linear-gradient(red 1% 2% 3%, blue)", "more than two positions"},
      {"linear-gradient(red, 20% blue)", "colour must come before"},
      {"linear-gradient(red, 20%)", "a hint must lie between"},
      {"linear-gradient(red, 20%, 30%, blue)", "a hint must lie between"},
      {"linear-gradient(red 2em, blue)", R"("2em" must be a length in px, rem or %)"},
      {"linear-gradient(red 1e10px, blue)", "too large"},
      {"linear-gradient(red calc(2px * 3), blue)", "may only add and subtract"},
      {"linear-gradient(45, red, blue)", R"("45" must be an angle)"},
      {"linear-gradient(top, red, blue)", R"("top" is not an angle)"},
      {"linear-gradient(to left right, red, blue)", "two sides on one axis"},
      {"linear-gradient(in cmyk, red, blue)", R"(the colour space "cmyk")"},
      {"linear-gradient(in oklab longer hue, red, blue)", "have a hue"},
      {"linear-gradient(var(--a), blue)", "var() has no style sheet"},
      {"linear-gradient(red, blue), linear-gradient(red, blue)", "a paint is one gradient"},
      {"linear-gradient(red, blue) 0 0 / 9px", "follows its closing bracket"},
      {"-webkit-linear-gradient(left, red, blue)", "with no prefix"},
      {"lineal-gradient(red, blue)", "is not linear-gradient"},
      {"radial-gradient(circle 50%, red, blue)", "a circle has one radius in px"},
      {"radial-gradient(-1px, red, blue)", "cannot be negative"},
      {"radial-gradient(at top 20px, red, blue)", R"("at" needs a place)"},
      {"radial-gradient(at center circle, red, blue)", R"("at" needs a place)"},
      {"conic-gradient(45deg, red, blue)", R"("45deg" is out of place)"},
      {"conic-gradient(red 20px, blue)", "must be an angle"},
  };
  for (const auto& [text, cause] : cases) {
    ASSERT_EQ(outcomeOf(filledWith(text)), "invalid_value /scene/fill") << text;
    EXPECT_THAT(detailOf(filledWith(text)), testing::HasSubstr(cause));
  }
}

TEST(CssGradient, MayComeWithItsDeclaration) {
  const CssGradient gradient = parseGradient(
      " background-image: Linear-Gradient(\n 0.25turn, /* a, b */ red,\n blue 9px\n) !important "
      "; ");
  EXPECT_EQ(gradient.angle, 90);
  ASSERT_EQ(gradient.stops.size(), 2);
  EXPECT_EQ(gradient.stops[1].position, (CssLength{9, 0}));
}

TEST(CssGradient, MixesWithOneOfItsForm) {
  EXPECT_EQ(mixGradients("linear-gradient(0, red calc(10% - 2px), #000 0)",
                         "linear-gradient(90deg, red calc(30% - 6px), #fff 50%)", 0.5),
            "linear-gradient(45deg,red calc(20% - 4px),rgb(127.5 127.5 127.5 / 1) 25%)");
  // An overshoot stops where it would make a mistake.
  EXPECT_EQ(mixGradients("radial-gradient(1px, red)", "radial-gradient(9px, red)", -0.5),
            "radial-gradient(1px,red)");
  for (const char* other : {"conic-gradient(red 1%, blue)", "linear-gradient(red 1px, blue)",
                            "linear-gradient(red 1%, gold, blue)", "linear-gradient(", "red"}) {
    EXPECT_EQ(mixGradients("linear-gradient(red 1%, blue)", other, 0.5), std::nullopt) << other;
  }
}

}  // namespace
}  // namespace offstage
