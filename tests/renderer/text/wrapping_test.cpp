#include "tests/renderer/text/text_fixture.hpp"

namespace offstage {
namespace {

class Wrapping : public TextFixture {
 protected:
  void SetUp() override { addFont(BoxFont{.letters = U"-.,abcdefghij…漢가"}.ttf()); }

  static Text with(TextWrap wrap, std::string_view characters) {
    Text text = boxes(characters);
    text.wrap = wrap;
    return text;
  }
  static Text with(WordBreak wordBreak, std::string_view characters) {
    Text text = boxes(characters);
    text.wordBreak = wordBreak;
    return text;
  }
  static Text justified(std::string_view characters) {
    Text text = boxes(characters);
    text.align = TextAlign::Justify;
    return text;
  }

  double narrowest(const Text& text) {
    WorkMeter work(1'000'000'000);
    return typesetter.longestWord(text, fonts, work);
  }
};

TEST_F(Wrapping, OffBreaksOnlyAtNewlines) {
  const Text text = with(TextWrap::Off, "aaa bbb\ncc");
  const TextLayout lines = layout(text, {30});
  EXPECT_THAT(lineLengthsOf(lines), ElementsAre(6, 2));
  EXPECT_THAT(warningsOf(lines), ElementsAre(WarningCode::TextOverflow));
  EXPECT_EQ(narrowest(text), 65);
}

TEST_F(Wrapping, OffRunsOutAtTheEndOfTheLine) {
  Text text = with(TextWrap::Off, "aaaa\nb");
  text.align = TextAlign::Center;
  EXPECT_THAT(xsOf(layout(text, {30})), ElementsAre(0, 10, 20, 30, 10));
  text.direction = TextDirection::RightToLeft;
  EXPECT_THAT(xsOf(layout(text, {30})), ElementsAre(-10, 0, 10, 20, 10));
}

TEST_F(Wrapping, OffEndsEachLongLineInAnEllipsis) {
  Text text = with(TextWrap::Off, "aaa bbb\ncc      \nddddddd");
  text.overflow = TextOverflow::Ellipsis;
  const TextLayout lines = layout(text, {40});
  EXPECT_THAT(lineLengthsOf(lines), ElementsAre(4, 2, 4));
  EXPECT_THAT(lines.warnings, IsEmpty());
  EXPECT_EQ(narrowest(text), 0);
}

TEST_F(Wrapping, OffShrinksToOneLine) {
  Text text = with(TextWrap::Off, "aaa bbb aaa");
  text.overflow = TextOverflow::Shrink;
  const TextLayout line = layout(text, {75});
  EXPECT_THAT(lineLengthsOf(line), ElementsAre(9));
  EXPECT_EQ(line.glyphs[0].size, 7.5);
}

TEST_F(Wrapping, BalanceEvensEachParagraphAndKeepsItsLineCount) {
  constexpr std::string_view kText = "aa bb cc dd ee ff\na b c d e f g h i";
  EXPECT_THAT(lineLengthsOf(layout(boxes(kText), {120})), ElementsAre(10, 2, 8, 1));
  EXPECT_THAT(lineLengthsOf(layout(with(TextWrap::Balance, kText), {120})),
              ElementsAre(6, 6, 5, 4));
}

TEST_F(Wrapping, BalanceGivesTheSameLinesInItsOwnWidth) {
  const Text text = with(TextWrap::Balance, "aaa b cccc dd e fff gg h");
  const TextLayout first = layout(text, {.max = 170});
  EXPECT_EQ(first.size.width, 110);
  EXPECT_EQ(xsOf(layout(text, {first.size.width})), xsOf(first));
}

TEST_F(Wrapping, BalanceLeavesCutAndLongParagraphsFull) {
  Text cut = with(TextWrap::Balance, "aa bb cc dd ee ff gg");
  cut.maxLines = 2;
  cut.overflow = TextOverflow::Ellipsis;
  EXPECT_THAT(lineLengthsOf(layout(cut, {70})), ElementsAre(6, 6));
  EXPECT_THAT(
      lineLengthsOf(layout(with(TextWrap::Balance, "a a a a a a a a a a a a a a a a a a a"), {40})),
      ElementsAre(3, 3, 3, 3, 3, 3, 1));
  std::string wide;
  for (int i = 0; i < 1001; ++i) wide += "a ";
  EXPECT_THAT(lineLengthsOf(layout(with(TextWrap::Balance, wide), {15'000})), ElementsAre(1000, 1));
}

TEST_F(Wrapping, BalanceSplitsOnlyAWordThatIsTooLong) {
  EXPECT_THAT(lineLengthsOf(layout(with(TextWrap::Balance, "aaaaaaaa b c d"), {60})),
              ElementsAre(6, 3, 2));
}

TEST_F(Wrapping, KeepAllBreaksKoreanAndHanAtSpacesAndSigns) {
  EXPECT_THAT(lineLengthsOf(layout(boxes("가가가 가가가"), {50})), ElementsAre(4, 2));
  EXPECT_THAT(lineLengthsOf(layout(with(WordBreak::KeepAll, "가가가 가가가"), {50})),
              ElementsAre(3, 3));
  EXPECT_THAT(lineLengthsOf(layout(with(WordBreak::KeepAll, "漢漢,漢漢漢"), {50})),
              ElementsAre(3, 3));
  EXPECT_EQ(narrowest(with(WordBreak::KeepAll, "가가가 가")), 30);
}

TEST_F(Wrapping, BreakAllFillsLinesButKeepsASignWithItsLetter) {
  EXPECT_THAT(lineLengthsOf(layout(with(WordBreak::BreakAll, "aa bbbb"), {50})), ElementsAre(4, 2));
  EXPECT_THAT(lineLengthsOf(layout(with(WordBreak::BreakAll, "aaaaa, b"), {50})),
              ElementsAre(4, 3));
  EXPECT_EQ(narrowest(with(WordBreak::BreakAll, "aaaa")), 10);
}

TEST_F(Wrapping, JustifyStretchesAllButAParagraphsLastLine) {
  EXPECT_THAT(xsOf(layout(justified("a b c ddd e\nf g"), {50})),
              ElementsAre(0, 20, 40, 0, 10, 20, 35, 0, 15));
}

TEST_F(Wrapping, JustifyStartsALineWithoutGapsAtItsStart) {
  Text text = justified("aaa bbb");
  text.direction = TextDirection::RightToLeft;
  EXPECT_THAT(xsOf(layout(text, {50})), ElementsAre(20, 30, 40, 20, 30, 40));
}

TEST_F(Wrapping, JustifySpreadsIdeographsAndLeavesTabStops) {
  EXPECT_THAT(xsOf(layout(justified("漢漢漢漢"), {36})), ElementsAre(0, 13, 26, 0));
  EXPECT_THAT(xsOf(layout(justified("a b\tc d eee"), {80})), ElementsAre(0, 15, 40, 70, 0, 10, 20));
}

TEST_F(Wrapping, JustifyReachesTheEdgeWithAHyphenButNotWithAnEllipsis) {
  EXPECT_THAT(xsOf(layout(justified("a b\u00ADccc"), {42})), ElementsAre(0, 22, 32, 0, 10, 20));
  Text cut = justified("a b cccc");
  cut.maxLines = 1;
  cut.overflow = TextOverflow::Ellipsis;
  EXPECT_THAT(xsOf(layout(cut, {42})), ElementsAre(0, 15, 25));
}

}  // namespace
}  // namespace offstage
