#include "renderer/text/fonts/faces/face.hpp"
#include "tests/renderer/text/text_fixture.hpp"

namespace offstage {
namespace {

constexpr FontTag kWeightAxis{'w', 'g', 'h', 't'};

class Typography : public TextFixture {
 protected:
  // `parts` are spans with the same case.
  void expectCase(TextCase textCase, std::string_view lang,
                  std::initializer_list<std::string_view> parts, std::string_view wanted) {
    Text text;
    for (const std::string_view part : parts) {
      text.spans.push_back({.text = part, .lang = lang, .textCase = textCase});
    }
    EXPECT_EQ(indicesOf(layout(text)),
              indicesOf(layout({.spans = {{.text = wanted, .lang = lang}}})))
        << wanted;
  }

  static Text withFeatures(std::string_view characters, std::vector<FeatureSetting> features) {
    Text text = noto(characters);
    text.spans[0].features = std::move(features);
    return text;
  }
};

TEST_F(Typography, CaseFollowsTheLanguage) {
  expectCase(TextCase::Upper, "", {"istanbul"}, "ISTANBUL");
  expectCase(TextCase::Upper, "tr", {"istanbul ılık"}, "İSTANBUL ILIK");
  expectCase(TextCase::Lower, "tr-TR", {"ILIK İÇ"}, "ılık iç");
  expectCase(TextCase::Upper, "de", {"Straße"}, "STRASSE");
  expectCase(TextCase::Upper, "el", {"Οδός Μαΐου"}, "ΟΔΟΣ ΜΑΪΟΥ");
  expectCase(TextCase::Lower, "el", {"ΟΔΟΣ"}, "οδος");
  expectCase(TextCase::Title, "nl", {"ijsland"}, "IJsland");
}

TEST_F(Typography, TitleCaseRaisesOnlyTheFirstLetterOfAWord) {
  expectCase(TextCase::Title, "", {"the NASA (new) man's 1st well-known"},
             "The NASA (New) Man's 1st Well-Known");
}

TEST_F(Typography, CaseSeesWordsAcrossSpans) {
  expectCase(TextCase::Title, "", {"un", "do ", "", "it"}, "Undo It");
  expectCase(TextCase::Lower, "", {"ΟΣ", "Ο", "Σ"}, "οσος");
}

TEST_F(Typography, ALetterThatGrowsLeavesLaterSpansTheirOwn) {
  const TextLayout line =
      layout({.spans = {{.text = "ßß", .textCase = TextCase::Upper}, {.text = "a"}}});
  ASSERT_EQ(line.glyphs.size(), 5);
  EXPECT_EQ(line.glyphs[3].span, 0);
  EXPECT_EQ(line.glyphs[4].span, 1);
}

TEST_F(Typography, FeaturesTurnOnAndOff) {
  EXPECT_EQ(layout(noto("fi")).glyphs.size(), 1);
  EXPECT_EQ(layout(withFeatures("fi", {{{'l', 'i', 'g', 'a'}, 0}})).glyphs.size(), 2);
  EXPECT_EQ(layout(noto("11")).size.width, layout(noto("00")).size.width);
  const FeatureSetting proportional{{'p', 'n', 'u', 'm'}};
  EXPECT_LT(layout(withFeatures("11", {proportional})).size.width,
            layout(withFeatures("00", {proportional})).size.width);
}

TEST_F(Typography, AFeatureStaysInItsSpan) {
  Text text = withFeatures("a", {{{'s', 'm', 'c', 'p'}}});
  text.spans.push_back(span("a", 1000));
  const std::vector<uint32_t> glyphs = indicesOf(layout(text));
  EXPECT_NE(glyphs[0], glyphs[1]);
  EXPECT_EQ(glyphs[1], indicesOf(layout(noto("a")))[0]);
}

TEST_F(Typography, ManySetsOfFeaturesShapeAlike) {
  const std::vector<double> plain = xsOf(layout(noto("AVfi")));
  for (uint32_t value = 0; value < 80; ++value) {
    EXPECT_EQ(xsOf(layout(withFeatures("AVfi", {{{'z', 'z', 'z', 'z'}, value}}))), plain);
  }
}

TEST_F(Typography, AnAxisWinsOverTheWeightAndIsClamped) {
  addFont(BoxFont{.variable = true}.ttf());
  Text text = boxes("a");
  text.spans[0].weight = 900;
  for (const double value : {650, 9999, 400}) {
    text.spans.push_back(text.spans[0]);
    text.spans.back().axes = {{kWeightAxis, value}};
  }
  const TextLayout line = layout(text);
  EXPECT_THAT(xsOf(line), ElementsAre(0, 15, 27.5, 42.5));
  EXPECT_EQ(line.inkBounds.right, 52.5);
  EXPECT_NE(digestOfGlyph(line.glyphs[0]), digestOfGlyph(line.glyphs[1]));
}

TEST_F(Typography, AnAxisWithoutAValueFollowsEachSpansSize) {
  addFont(BoxFont{.variable = true}.ttf());
  Text text = boxes("a");
  text.spans[0].axes = {{kWeightAxis}};
  text.spans.push_back(text.spans[0]);
  text.spans[0].size = 400;
  text.spans[1].size = 900;
  EXPECT_EQ(layout(text).size.width, 400 + 1.5 * 900);
}

TEST_F(Typography, AxesHoldUnderFeatures) {
  addFont(BoxFont{.variable = true}.ttf());
  Text text = boxes("aa");
  text.spans[0].axes = {{kWeightAxis, 900}};
  text.spans[0].features = {{{'t', 'n', 'u', 'm'}}};
  EXPECT_EQ(layout(text).size.width, 30);
}

TEST_F(Typography, AnAxisThatTheFontLacksMakesNoOtherFace) {
  Text text = noto("a");
  text.spans[0].axes = {{{'w', 'd', 't', 'h'}, 80}};
  EXPECT_EQ(layout(text).glyphs[0].face->digest(), layout(noto("a")).glyphs[0].face->digest());
}

}  // namespace
}  // namespace offstage
