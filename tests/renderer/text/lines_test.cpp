#include <array>
#include <random>

#include "tests/renderer/text/text_fixture.hpp"

namespace offstage {
namespace {

class Lines : public TextFixture {
 protected:
  Lines() { addFont(BoxFont{}.ttf()); }

  std::vector<int> wrap(std::string_view text, double width) {
    return lineLengthsOf(layout(boxes(text), {width}));
  }

  static Text boxesThat(TextOverflow overflow, std::string_view characters,
                        std::optional<int> maxLines = {}) {
    Text text = boxes(characters);
    text.overflow = overflow;
    text.maxLines = maxLines;
    return text;
  }
};

TEST_F(Lines, DefaultHeightIsTheFontsOwn) {
  const TextLayout sans = layout(noto("a"));  // Noto Sans has an ascent of 1069 and descent of 293.
  EXPECT_NEAR(sans.size.height, 1362, 1e-6);
  EXPECT_NEAR(sans.glyphs[0].origin.y, 1069, 1e-6);
  fonts.clear();
  addFont(BoxFont{.lineGap = 300}.ttf());
  const TextLayout gapped = layout(boxes("a\nb"));
  EXPECT_DOUBLE_EQ(gapped.size.height, 26);
  EXPECT_DOUBLE_EQ(gapped.glyphs[1].origin.y, 13 + 1.5 + 8);
}

TEST_F(Lines, LeadingIsSharedAboveAndBelow) {
  Text text = boxes("a\nb");
  for (const auto& [lineHeight, pixels] :
       {std::pair{LineHeight{25}, 25.0}, {LineHeight{1.4, true}, 14.0}, {LineHeight{6}, 6.0}}) {
    text.lineHeight = lineHeight;
    const TextLayout result = layout(text);
    EXPECT_DOUBLE_EQ(result.size.height, 2 * pixels);
    EXPECT_DOUBLE_EQ(result.glyphs[1].origin.y, pixels + (pixels - 10) / 2 + 8);
  }
}

TEST_F(Lines, FallbackFontDoesNotChangeAGivenHeight) {
  Text text = boxes("aم");
  EXPECT_GT(layout(text).size.height, 20);
  text.lineHeight = LineHeight{12};
  EXPECT_DOUBLE_EQ(layout(text).size.height, 12);
}

TEST_F(Lines, FallbackSignsDoNotMoveTheBaseline) {
  const TextLayout result = layout(boxes("a→★😀"));
  EXPECT_DOUBLE_EQ(result.size.height, 10);
  EXPECT_DOUBLE_EQ(result.glyphs[0].origin.y, 8);
}

TEST_F(Lines, MixedSizesShareABaseline) {
  Text text = boxes("a\na");
  text.spans.push_back({.text = "b", .families = {"Box"}, .size = 30});
  const TextLayout result = layout(text);
  EXPECT_EQ(result.size, (Size{40, 40}));
  EXPECT_DOUBLE_EQ(result.glyphs[1].origin.y, 10 + 24);
  EXPECT_DOUBLE_EQ(result.glyphs[2].origin.y, 10 + 24);
}

TEST_F(Lines, EmptyTextHasOneEmptyLine) {
  EXPECT_EQ(layout(boxes("")).size, (Size{0, 10}));
  const Text text{.spans = boxes("").spans,
                  .overflow = TextOverflow::Shrink,
                  .direction = TextDirection::RightToLeft};
  EXPECT_THAT(layout(text, {0}, {1}).glyphs, IsEmpty());
}

TEST_F(Lines, EveryKindOfNewlineBreaksOnce) {
  for (const char* text : {"ab\n\nc", "ab\r\n\r\nc", "ab\r\rc", "ab\u2028\u2029c", "ab\n\nc\n"}) {
    EXPECT_EQ(layout(boxes(text)).size, (Size{20, 30})) << text;
  }
}

TEST_F(Lines, TabsStopEveryEightSpaces) {
  EXPECT_THAT(xsOf(layout(boxes("a\tbcde\tf\n\tg"))), ElementsAre(0, 40, 50, 60, 70, 120, 40));
}

TEST_F(Lines, SpacesAreKeptButHangAtAWrap) {
  EXPECT_DOUBLE_EQ(layout(boxes(" a  b ")).size.width, 40);
  Text text = boxes("ab      cd");
  text.align = TextAlign::Right;
  const TextLayout result = layout(text, {30});
  EXPECT_THAT(xsOf(result), ElementsAre(10, 20, 10, 20));
  EXPECT_DOUBLE_EQ(result.size.height, 20);
}

TEST_F(Lines, BreaksFollowUnicode) {
  EXPECT_THAT(wrap("ab cd ef", 45), ElementsAre(4, 2));
  EXPECT_THAT(wrap("ab cd ef", 44.9), ElementsAre(2, 2, 2));
  EXPECT_THAT(wrap("ab-cd", 40), ElementsAre(3, 2));
  EXPECT_THAT(wrap("a b\u00A0c", 35), ElementsAre(1, 2));
  EXPECT_THAT(wrap("ab\u200Bcd", 30), ElementsAre(2, 2));
  EXPECT_THAT(wrap("日本語。日", 30), ElementsAre(2, 3));  // No line starts with a full stop.
  const double thai = shapeDirectly("NotoSansThai-Regular.ttf", "ภาษาไท").width / 100;
  EXPECT_THAT(wrap("ภาษาไทย", thai), ElementsAre(4, 3));
}

TEST_F(Lines, SoftHyphenShowsOnlyAtABreakWithRoomForIt) {
  EXPECT_THAT(wrap("ab\u00ADcd", 40), ElementsAre(4));
  EXPECT_THAT(wrap("ab\u00ADcd", 30), ElementsAre(3, 2));
  EXPECT_THAT(wrap("a b\u00ADc", 30), ElementsAre(1, 2));
}

TEST_F(Lines, LongWordBreaksBetweenClustersOnly) {
  EXPECT_THAT(wrap("a bcdefgh", 30), ElementsAre(1, 3, 3, 1));
  EXPECT_THAT(wrap("q\u0301q\u0301", 1), ElementsAre(2, 2));
  EXPECT_THAT(wrap("👩\u200D👩\u200D👧🇯🇵👍🏽", 1), ElementsAre(1, 1, 1));
  EXPECT_EQ(wrap(std::string(100'000, 'a'), 1000), std::vector(1000, 100));
}

TEST_F(Lines, AlignmentWithoutAWidthIsWithinTheWidestLine) {
  Text text = boxes("a\nbcd");
  for (const auto& [align, x] : {std::pair{TextAlign::Start, 0},
                                 {TextAlign::Left, 0},
                                 {TextAlign::Center, 10},
                                 {TextAlign::Right, 20},
                                 {TextAlign::End, 20}}) {
    text.align = align;
    EXPECT_THAT(xsOf(layout(text)), ElementsAre(x, 0, 10, 20));
  }
}

TEST_F(Lines, StartAndEndFollowEachParagraphsDirection) {
  Text text = boxes("a\n\u200Fb");
  EXPECT_THAT(xsOf(layout(text, {100})), ElementsAre(0, 90));
  text.align = TextAlign::End;
  EXPECT_THAT(xsOf(layout(text, {100})), ElementsAre(90, 0));
}

TEST_F(Lines, VerticalAlignmentIsWithinTheHeight) {
  Text text = boxes("a");
  text.verticalAlign = VerticalAlign::Middle;
  EXPECT_DOUBLE_EQ(layout(text, {}, {50}).glyphs[0].origin.y, 28);
  text.verticalAlign = VerticalAlign::Bottom;
  EXPECT_DOUBLE_EQ(layout(text, {}, {.min = 50}).glyphs[0].origin.y, 48);
}

TEST_F(Lines, BoundsLimitTheBox) {
  EXPECT_EQ(layout(boxes("ab cde"), {.max = 50}).size, (Size{30, 20}));
  EXPECT_EQ(layout(boxes("ab cde"), {.min = 60, .max = 20}).size, (Size{60, 10}));
  EXPECT_EQ(layout(boxes("ab cde"), {.size = 90, .max = 40}, {.max = 15}).size, (Size{40, 15}));
}

TEST_F(Lines, MaxLinesAlwaysCutsAndWarnsUnlessAsked) {
  const TextLayout visible = layout(boxesThat(TextOverflow::Visible, "ab cd ef", 2), {20});
  EXPECT_THAT(lineLengthsOf(visible), ElementsAre(2, 2));
  EXPECT_THAT(warningsOf(visible), ElementsAre(WarningCode::TextOverflow));
  const TextLayout clipped = layout(boxesThat(TextOverflow::Clip, "ab cd ef", 2), {20}, {5});
  EXPECT_THAT(lineLengthsOf(clipped), ElementsAre(2, 2));
  EXPECT_THAT(clipped.warnings, IsEmpty());
  EXPECT_THAT(layout(boxesThat(TextOverflow::Visible, "ab cd ", 2), {20}).warnings, IsEmpty());
}

TEST_F(Lines, OverflowWarnsWhenGlyphsLeaveTheBox) {
  const TextLayout tall = layout(boxes("a\nb"), {}, {15});
  EXPECT_THAT(lineLengthsOf(tall), ElementsAre(1, 1));
  EXPECT_THAT(warningsOf(tall), ElementsAre(WarningCode::TextOverflow));
  EXPECT_THAT(warningsOf(layout(boxes("a"), {9})), ElementsAre(WarningCode::TextOverflow));
  EXPECT_THAT(layout(boxes("a"), {10}, {9}).warnings, IsEmpty());
}

TEST_F(Lines, EllipsisEndsTheLastLineThatHasRoom) {
  const TextLayout byLines = layout(boxesThat(TextOverflow::Ellipsis, "ab cdef", 1), {50});
  EXPECT_THAT(xsOf(byLines), ElementsAre(0, 10, 25, 35));
  EXPECT_THAT(byLines.warnings, IsEmpty());
  const TextLayout byHeight = layout(boxesThat(TextOverflow::Ellipsis, "a\nb \nc"), {}, {29});
  EXPECT_THAT(xsOf(byHeight), ElementsAre(0, 0, 10));
  EXPECT_THAT(xsOf(layout(boxesThat(TextOverflow::Ellipsis, "ab", 1), {20})), ElementsAre(0, 10));
}

TEST_F(Lines, EllipsisIsAtTheParagraphsEnd) {
  const uint32_t ellipsis = shapeDirectly("NotoSans-Regular.ttf", "…").indices[0];
  Text text{
      .spans = {span("one two three four")}, .maxLines = 1, .overflow = TextOverflow::Ellipsis};
  EXPECT_EQ(layout(text, {40}).glyphs.back().index, ellipsis);
  text.spans[0].text = "אחת שתיים שלוש ארבע";
  EXPECT_EQ(layout(text, {40}).glyphs.front().index, ellipsis);
}

TEST_F(Lines, ShrinkFindsTheLargestSizeThatFits) {
  EXPECT_EQ(layout(boxesThat(TextOverflow::Shrink, "abcd"), {40}).glyphs[0].size, 10);
  EXPECT_DOUBLE_EQ(layout(boxesThat(TextOverflow::Shrink, "abcd"), {31.5}).glyphs[0].size, 7.75);
  Text text = boxesThat(TextOverflow::Shrink, "a\nb");
  text.lineHeight = LineHeight{20};
  const TextLayout result = layout(text, {}, {24});
  EXPECT_DOUBLE_EQ(result.glyphs[1].size, 6);
  EXPECT_DOUBLE_EQ(result.glyphs[1].origin.y, 0.6 * (20 + 5 + 8));
  EXPECT_THAT(result.warnings, IsEmpty());
}

TEST_F(Lines, ShrinkStopsAtMinSizeAndEndsInAnEllipsis) {
  Text text = boxesThat(TextOverflow::Shrink, "abcdefghij", 1);
  EXPECT_THAT(xsOf(layout(text, {20})), ElementsAre(0, 5, 10, 15));
  text.minSize = 8;
  EXPECT_THAT(xsOf(layout(text, {20})), ElementsAre(0, 8));
  text.minSize = 1;
  EXPECT_EQ(layout(text, {20}).glyphs.size(), 10);
}

TEST_F(Lines, ReportedWidthGivesTheSameLinesAgainWhateverCameBefore) {
  constexpr std::array kPieces{"a",    "office", "AVATAR", " ",    " ",      "  ",    "\n",
                               "\t",   "-",      "\u00AD", "日本", "\u200B", "مرحبا", "שלום",
                               "👍🏽", "हिन्दी",  "(",      "12.5", "ภาษาไทย"};
  for (unsigned seed = 0; seed < 1000; ++seed) {
    std::mt19937 random(seed);
    std::string characters;
    for (unsigned n = random() % 20; n > 0; --n) characters += kPieces[random() % kPieces.size()];
    Text text{.spans = {span(characters, 13.3)}, .overflow = static_cast<TextOverflow>(seed % 4)};
    text.spans[0].letterSpacing = 0.7 * (random() % 3) - 0.7;
    if (random() % 2 == 0) text.maxLines = 1 + random() % 3;
    const TextLayout first = layout(text, {.max = 20.0 + random() % 200});
    WorkMeter work(1'000'000'000);
    const TextLayout second = seed % 50 == 0
                                  ? Typesetter().layout(text, {first.size.width}, {}, fonts, work)
                                  : layout(text, {first.size.width});
    ASSERT_EQ(second.size, first.size) << "seed " << seed << ": " << characters;
    ASSERT_EQ(indicesOf(second), indicesOf(first)) << "seed " << seed << ": " << characters;
    ASSERT_EQ(xsOf(second), xsOf(first)) << "seed " << seed << ": " << characters;
  }
}

}  // namespace
}  // namespace offstage
