#include "tests/renderer/text/text_fixture.hpp"

namespace offstage {
namespace {

// Left, top, right and bottom, to a thousandth of a pixel.
using Edges = std::array<double, 4>;

template <typename Placed>
std::vector<Edges> edgesOf(const std::vector<Placed>& items) {
  const auto rounded = [](double edge) { return std::round(edge * 1000) / 1000; };
  std::vector<Edges> edges;
  edges.reserve(items.size());
  for (const Placed& item : items) {
    const Rect& rect = item.rect;
    edges.push_back(
        {rounded(rect.left), rounded(rect.top), rounded(rect.right), rounded(rect.bottom)});
  }
  return edges;
}

class Inline : public TextFixture {
 protected:
  void SetUp() override { addFont(BoxFont{.letters = U"-.,abcdefghij…_אב漢"}.ttf()); }

  static Text spans(std::initializer_list<std::string_view> parts) {
    Text text{.size = 10};
    for (const std::string_view part : parts) text.spans.push_back(boxes(part).spans[0]);
    return text;
  }

  static void decorate(Text& text, const TextDecoration& decoration) {
    text.decoration = std::make_shared<TextDecoration>(decoration);
    for (Span& span : text.spans) span.decoration = text.decoration;
  }

  static auto background(Insets padding, Radii radii = {}) {
    return std::make_shared<TextBackground>(TextBackground{kBlack, radii, padding});
  }

  static auto image(std::optional<double> width = {}, std::optional<double> height = {}) {
    return std::make_shared<InlineImage>(InlineImage{.width = width, .height = height});
  }

  // Every image is twice as wide as it is high.
  TextLayout layout(const Text& text, const Extent& width = {}) {
    WorkMeter work(1'000'000'000);
    return typesetter.layout(text, width, {}, fonts, work, [](const InlineImage&) { return 2; });
  }
};

// Noto Sans puts an underline at 100 units and a strike at 322, both 50 thick. Its ascent is 1069.
TEST_F(Inline, DecorationsTakeTheFontsMetrics) {
  Text text = noto("H");
  decorate(text, {.lines = {true, true, true}});
  const TextLayout line = layout(text);
  EXPECT_THAT(
      edgesOf(line.decorations),
      ElementsAre(Edges{0, 1169, 741, 1219}, Edges{0, -50, 741, 0}, Edges{0, 747, 741, 797}));
  EXPECT_FALSE(line.decorations[0].overGlyphs);
  EXPECT_TRUE(line.decorations[2].overGlyphs);
}

TEST_F(Inline, AnUnderlineCoversSpacesButNotThoseThatHang) {
  Text text = spans({"a b   cc"});
  decorate(text, {.thickness = 1, .offset = 1});
  EXPECT_THAT(edgesOf(layout(text, {30}).decorations),
              ElementsAre(Edges{0, 9, 25, 10}, Edges{0, 19, 20, 20}));
}

TEST_F(Inline, AnUnderlineSkipsInkByItsThicknessAndTheStroke) {
  Text text = spans({"  a  _漢  "});
  decorate(text, {.thickness = 2, .offset = -3});
  EXPECT_THAT(edgesOf(layout(text).decorations),
              ElementsAre(Edges{0, 5, 8, 7}, Edges{22, 5, 60, 7}));
  text.spans[0].style = {.stroke = kBlack, .pen = {.width = 4}};
  EXPECT_THAT(edgesOf(layout(text).decorations),
              ElementsAre(Edges{0, 5, 6, 7}, Edges{24, 5, 60, 7}));
}

TEST_F(Inline, AnUnderlineSkipsOnlyTheStemOfADescender) {
  Text text = noto("npn");
  decorate(text, {});
  const TextLayout line = layout(text);
  ASSERT_EQ(line.decorations.size(), 2);
  // The stem of "p" runs from 85 to 173 units.
  const double origin = line.glyphs[1].origin.x;
  EXPECT_NEAR(line.decorations[0].rect.right, origin + 85 - 13, 0.1);
  EXPECT_NEAR(line.decorations[1].rect.left, origin + 173 + 13, 0.1);
}

TEST_F(Inline, TheTextsUnderlineIsStraightAndASpansOwnFollowsIt) {
  Text text = spans({"a", "b", "c"});
  decorate(text, {});
  text.spans[1].size = 5;
  text.spans[1].baseline.pixels = text.spans[2].baseline.pixels = 2;
  text.spans[2].decoration = std::make_shared<TextDecoration>();
  EXPECT_THAT(
      edgesOf(layout(text).decorations),
      ElementsAre(Edges{0, 11, 10, 11.625}, Edges{10, 11, 15, 11.625}, Edges{15, 9, 25, 9.625}));
}

TEST_F(Inline, ABackgroundsPaddingTakesRoomInEachLine) {
  Text text = spans({"a ", "bb cc", " d"});
  text.spans[1].background = background({1, 3, 2, 4});
  const TextLayout lines = layout(text, {66});
  EXPECT_THAT(xsOf(lines), ElementsAre(0, 19, 29, 4, 14, 32));
  EXPECT_THAT(edgesOf(lines.backgrounds), ElementsAre(Edges{15, -1, 42, 12}, Edges{0, 9, 27, 22}));
  EXPECT_EQ(lines.size.height, 20);
  EXPECT_THAT(lineLengthsOf(layout(text, {67})), ElementsAre(5, 1));
}

TEST_F(Inline, TheTextsBackgroundSpansEachLineUnderThoseOfItsSpans) {
  Text text = spans({"a", "b", "c\n\nd"});
  text.align = TextAlign::Right;
  text.background = background({0, 2, 0, 2});
  text.spans[1].background = background({});
  EXPECT_THAT(edgesOf(layout(text).backgrounds),
              ElementsAre(Edges{0, 0, 34, 10}, Edges{20, 20, 34, 30}, Edges{12, 0, 22, 10}));
}

TEST_F(Inline, ABackgroundThatDirectionsSplitHasTwoEnds) {
  Text text = spans({"a א", "ב"});
  text.spans[0].background = background({0, 3, 0, 4}, {2, 2, 2, 2});
  const TextLayout line = layout(text);
  EXPECT_THAT(edgesOf(line.backgrounds), ElementsAre(Edges{0, 0, 19, 10}, Edges{29, 0, 42, 10}));
  EXPECT_EQ(line.backgrounds[0].radii, (Radii{2, 0, 0, 2}));
  EXPECT_EQ(line.backgrounds[1].radii, (Radii{0, 2, 2, 0}));
  EXPECT_EQ(line.size.width, 42);
}

TEST_F(Inline, AnEllipsisStaysInsideItsBackgroundAndTheBox) {
  Text text = spans({"aaaaaaaa"});
  text.spans[0].background = background({0, 5, 0, 5});
  text.maxLines = 1;
  text.overflow = TextOverflow::Ellipsis;
  const TextLayout line = layout(text, {45});
  EXPECT_THAT(xsOf(line), ElementsAre(5, 15, 25));
  EXPECT_THAT(edgesOf(line.backgrounds), ElementsAre(Edges{0, 0, 40, 10}));
}

TEST_F(Inline, ARaisedSpanMakesItsLineTaller) {
  Text text = spans({"a", "b", "c"});
  text.size = 15;
  text.spans[1].baseline = {BaselineShift::Kind::Super};
  text.spans[2].baseline = {BaselineShift::Kind::Sub};
  const TextLayout line = layout(text);
  EXPECT_DOUBLE_EQ(line.firstBaseline, 14);
  EXPECT_DOUBLE_EQ(line.glyphs[1].origin.y, 8);
  EXPECT_DOUBLE_EQ(line.glyphs[2].origin.y, 18);
  EXPECT_DOUBLE_EQ(line.size.height, 20);
}

TEST_F(Inline, AnImageIsAnEmHighOnTheBaselineUnlessSized) {
  Text text = spans({"a", "", "", "", ""});
  text.spans[1].image = image();
  text.spans[2].image = image(8);
  text.spans[3].image = image({}, 3);
  text.spans[4].image = image(5, 6);
  text.spans[4].baseline.pixels = -4;
  const TextLayout line = layout(text);
  EXPECT_THAT(edgesOf(line.images), ElementsAre(Edges{10, 0, 30, 10}, Edges{30, 6, 38, 10},
                                                Edges{38, 7, 44, 10}, Edges{44, 8, 49, 14}));
  EXPECT_EQ(line.size, (Size{49, 14}));
  EXPECT_THAT(line.warnings, IsEmpty());
}

TEST_F(Inline, AnImageWrapsAndTakesItsPlaceInRightToLeftText) {
  Text text = spans({"אא", "", "ב"});
  text.spans[1].image = image(20, 8);
  EXPECT_THAT(edgesOf(layout(text).images), ElementsAre(Edges{10, 0, 30, 8}));
  EXPECT_THAT(edgesOf(layout(text, {35}).images), ElementsAre(Edges{15, 10, 35, 18}));
}

TEST_F(Inline, AnImageJoinsNoCluster) {
  Text text = spans({"\u0600", "", "\u0301", ""});
  text.spans[1].image = text.spans[3].image = image();
  EXPECT_EQ(layout(text).images.size(), 2);
}

TEST_F(Inline, EverythingShrinksTogether) {
  Text text = spans({"aa", ""});
  text.wrap = TextWrap::Off;
  text.overflow = TextOverflow::Shrink;
  decorate(text, {.thickness = 2, .offset = 2});
  text.background = background({2, 10, 2, 10}, {4, 4, 4, 4});
  text.spans[1].image = image(20, 4);
  text.spans[1].baseline.pixels = 2;
  const TextLayout line = layout(text, {30});
  EXPECT_THAT(edgesOf(line.backgrounds), ElementsAre(Edges{0, -1, 30, 6}));
  EXPECT_EQ(line.backgrounds[0].radii[0], 2);
  EXPECT_THAT(edgesOf(line.decorations), ElementsAre(Edges{5, 5, 15, 6}));
  EXPECT_THAT(edgesOf(line.images), ElementsAre(Edges{15, 1, 25, 3}));
}

}  // namespace
}  // namespace offstage
