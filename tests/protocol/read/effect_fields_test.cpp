#include <gmock/gmock.h>

#include "protocol/filters/filter_text.hpp"
#include "protocol/model/effects.hpp"
#include "protocol/templates/expansion.hpp"
#include "tests/protocol/outcome.hpp"

namespace offstage {
namespace {

std::string filterNode(std::string_view filter) {
  return withNode(fmt::format(R"("filter": "{}")", filter));
}

std::vector<double> amountsOf(const FilterList& list) {
  std::vector<double> amounts;
  for (const FilterStep& step : list) amounts.push_back(step.amount);
  return amounts;
}

FilterList filterBetween(std::string_view from, std::string_view to, double time,
                         std::string_view ease = "linear") {
  const Parsed parsed(withFields(fmt::format(
      R"("time": {}, "scene": {{"animate": {{"filter":
          {{"keys": [[0, "{}"], [1, "{}"]], "ease": "{}"}}}}}})",
      time, from, to, ease)));
  return parsed.scene().drawable.filterAndMask->filter;
}

TEST(FilterField, ReadsUnitsDefaultsAndCeilingsAsCssDoes) {
  using testing::ElementsAre;
  EXPECT_THAT(amountsOf(parseFilter(" BLUR( 8PX )\tsepia(50%)invert() grayscale(3) contrast(3) ")),
              ElementsAre(8, 0.5, 1, 1, 3));
  EXPECT_THAT(
      amountsOf(parseFilter("hue-rotate(-0.25turn) hue-rotate(100grad) hue-rotate() blur(2)")),
      ElementsAre(-90, 90, 0, 2));
  EXPECT_NEAR(parseFilter("hue-rotate(1rad)")[0].amount, 57.2958, 1e-4);
  EXPECT_TRUE(parseFilter("none").empty());
  EXPECT_TRUE(parseFilter("").empty());
}

TEST(FilterField, TakesAShadowsColourAtEitherEnd) {
  for (const char* text : {"drop-shadow(-1px 2px 3px rgb(255 0 0 / 50%))",
                           "drop-shadow(rgba(255, 0, 0, 0.5) -1px 2px 3px)"}) {
    const FilterStep step = parseFilter(text).at(0);
    EXPECT_EQ(step.offset, (Vec2{-1, 2}));
    EXPECT_EQ(step.amount, 3);
    EXPECT_EQ(step.color, (Color{1, 0, 0, 0.5F}));
  }
  EXPECT_EQ(parseFilter("drop-shadow(0 2px)").at(0).color, kBlack);
}

TEST(FilterField, RefusesWhatItCannotDraw) {
  for (const char* text : {"blur",
                           "blur(",
                           "blur(1px))",
                           "blur(-1px)",
                           "blur(1em)",
                           "blur(5%)",
                           "blur(1e10px)",
                           "sepia(1px)",
                           "sepia(1), invert(1)",
                           "none sepia(1)",
                           "(1)",
                           "url(#a)",
                           "opacity(-1)",
                           "drop-shadow()",
                           "drop-shadow(1px red)",
                           "drop-shadow(1px red 1px)",
                           "drop-shadow(1px 1px -1px)",
                           "drop-shadow(1px 1px 1px 1px)",
                           "duotone(red)",
                           "duotone(red, #0008)"}) {
    EXPECT_EQ(outcomeOf(filterNode(text)), "invalid_value /scene/filter") << text;
  }
  EXPECT_EQ(outcomeOf(filterNode(repeated("invert(1)", 16))), "ok");
  EXPECT_EQ(outcomeOf(filterNode(repeated("invert(1)", 17))), "invalid_value /scene/filter");
  EXPECT_EQ(outcomeOf(withNode(R"("filter": 1)")), "wrong_type /scene/filter");
  EXPECT_THAT(detailOf(filterNode("greyscale(1)")), testing::HasSubstr(R"(mean "grayscale")"));
}

TEST(FilterField, AnimatesFunctionByFunction) {
  const FilterList mixed =
      filterBetween("blur(4px) duotone(black, white) drop-shadow(0 8px red)",
                    "blur(8px) duotone(blue, red) drop-shadow(4px 0 4px blue) contrast(3)", 0.25);
  EXPECT_THAT(amountsOf(mixed), testing::ElementsAre(5, 0, 1, 1.5));
  EXPECT_EQ(mixed[1].color, (Color{0, 0, 0.25F, 1}));
  EXPECT_EQ(mixed[1].light, (Color{1, 0.75F, 0.75F, 1}));
  EXPECT_EQ(mixed[2].offset, (Vec2{1, 6}));
  EXPECT_EQ(mixed[2].color, (Color{0.75F, 0, 0.25F, 1}));
  EXPECT_EQ(filterBetween("none", "drop-shadow(0 4px red)", 0.5).at(0).color,
            (Color{1, 0, 0, 0.5F}));
}

TEST(FilterField, HoldsBetweenOtherFunctionsAndClampsAnOvershoot) {
  EXPECT_EQ(filterBetween("sepia(0.5)", "invert(1)", 0.9).at(0).amount, 0.5);
  EXPECT_TRUE(filterBetween("none", "duotone(red, blue)", 0.9).empty());
  EXPECT_EQ(filterBetween("blur(9px)", "blur(0)", 0.6, "easeOutBack").at(0).amount, 0);
  EXPECT_EQ(outcomeOf(withNode(R"--("animate": {"filter":
                {"keys": [[-1, "blur(1px)"], [1, "blur(x)"]]}})--")),
            "invalid_value /scene/animate/filter/keys/1/1");
}

TEST(MaskField, IsAPaintOrANode) {
  EXPECT_EQ(outcomeOf(withEntries(R"({"type": "pushLayer", "mask": "#0008", "edges": "clamp"})")),
            "ok");
  EXPECT_EQ(outcomeOf(withNode(R"("mask": {"mode": "alpha"})")), "missing_key /scene/mask");
  EXPECT_EQ(outcomeOf(withNode(R"("mask": {"node": {"x": "a"}})")),
            "wrong_type /scene/mask/node/x");
  EXPECT_EQ(outcomeOf(withNode(R"("mask": true)")), "wrong_type /scene/mask");
  const std::string deep = repeated(R"("mask": {"node": {)", 9) + repeated("}}", 9);
  EXPECT_THAT(outcomeOf(withNode(deep), {.maxDepth = 8}), testing::StartsWith("limit_exceeded"));
}

TEST(EffectFields, AreAnimatedLikeAnyOther) {
  const Parsed parsed(withFields(R"("time": 0.5, "scene": {"type": "image", "src": "a.png",
      "mask": {"type": "linear", "stops": [[0, "black"], [1, "black"]]}, "animate": {
        "mask.stops.1.1": {"keys": [[0, "black"], [1, "transparent"]]},
        "fill": {"keys": [[0, "red"], [1, "blue"]]},
        "strokeWidth": {"keys": [[0, 2], [1, 4]]}}})"));
  const auto& mask = std::get<Paint>(parsed.scene().drawable.filterAndMask->mask.value());
  EXPECT_EQ(std::get<Gradient>(mask).stops[1].color.a, 0.5F);
  const ImagePaints& paints = *parsed.content<Image>().paints;
  EXPECT_EQ(std::get<Color>(paints.fill.value()), (Color{0.5F, 0, 0.5F, 1}));
  EXPECT_EQ(paints.strokeWidth, 3);
}

TEST(EffectFields, TakePlaceholders) {
  const JsonTree tree(
      withFields(R"--("params": {"soft": {"type": "number"}, "ink": {"type": "color"}},
      "scene": {"filter": "blur({{soft}}px) duotone({{ink}}, white)", "mask": "{{ink}}"})--"),
      {});
  checkTemplate(tree.root(), {});
  const JsonTree given(R"--({"soft": 2.5, "ink": "rgb(0, 0, 255)"})--", {});
  const Expansion expansion(tree.root(), {{}, {&given.root()}}, {});
  const Document document = readDocument(expansion.root(), {});
  const FilterList& filter = document.picture.scene->drawable.filterAndMask->filter;
  EXPECT_EQ(filter.at(0).amount, 2.5);
  EXPECT_EQ(filter.at(1).color, (Color{0, 0, 1, 1}));
}

}  // namespace
}  // namespace offstage
