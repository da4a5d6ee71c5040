#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/protocol/outcome.hpp"
#include "tests/protocol/templates/expanded.hpp"

namespace offstage {
namespace {

using testing::ElementsAre;

std::string textNode(std::string_view fields) {
  return withNode(fmt::format(R"("type": "text", {})", fields));
}

TEST(Text, ReadsItsLayoutFields) {
  const Parsed parsed(withNode(R"("type": "text", "text": "Hi", "size": 20, "lineHeight": "150%",
    "align": "end", "verticalAlign": "center", "maxLines": 2.0, "overflow": "shrink", "minSize": 9,
    "direction": "rtl")"));
  const auto& text = parsed.content<Text>();
  ASSERT_EQ(text.spans.size(), 1);
  EXPECT_EQ(text.spans[0].text, "Hi");
  EXPECT_EQ(text.spans[0].style.pen.join, Join::Round);
  EXPECT_EQ(text.size, 20);
  EXPECT_THAT(text.lineHeight.value(), testing::FieldsAre(1.5, true));
  EXPECT_EQ(text.align, TextAlign::End);
  EXPECT_EQ(text.verticalAlign, VerticalAlign::Middle);
  EXPECT_EQ(text.maxLines, 2);
  EXPECT_EQ(text.overflow, TextOverflow::Shrink);
  EXPECT_EQ(text.minSize, 9);
  EXPECT_EQ(text.direction, TextDirection::RightToLeft);
}

TEST(Text, SpansInheritFromTheirTextAndNotFromEachOther) {
  const Parsed parsed(withNode(R"("type": "text",
    "spans": [{"text": "a", "font": "C", "weight": 900, "fill": "blue"}, {"text": "b"}, "c"],
    "font": ["A", "B"], "size": 20, "style": "italic", "fill": "red", "strokeWidth": 3,
    "lang": "tr", "letterSpacing": -1)"));
  const std::vector<Span>& spans = parsed.content<Text>().spans;
  ASSERT_EQ(spans.size(), 3);
  EXPECT_THAT(spans[0].families, ElementsAre("C"));
  EXPECT_EQ(spans[0].weight, 900);
  EXPECT_EQ(std::get<Color>(spans[0].style.fill.value()), kBlue);
  EXPECT_THAT(spans[1].families, ElementsAre("A", "B"));
  EXPECT_EQ(spans[1].weight, 400);
  EXPECT_EQ(std::get<Color>(spans[1].style.fill.value()), kRed);
  EXPECT_EQ(spans[2].text, "c");
  for (const Span& span : spans) {
    EXPECT_EQ(span.size, 20);
    EXPECT_EQ(span.fontStyle, FontStyle::Italic);
    EXPECT_EQ(span.style.pen.width, 3);
    EXPECT_EQ(span.lang, "tr");
    EXPECT_EQ(span.letterSpacing, -1);
  }
}

TEST(Text, NoSpansAreOneEmptySpan) {
  const Parsed parsed(withNode(R"("type": "text", "spans": [])"));
  EXPECT_THAT(parsed.content<Text>().spans, ElementsAre(testing::Field(&Span::text, "")));
}

TEST(Text, ACssLineHeightFactorGetsAHint) {
  EXPECT_THAT(detailOf(withNode(R"("type": "text", "text": "", "lineHeight": 1.4)")),
              testing::HasSubstr(R"("140%")"));
}

TEST(Text, InheritanceCannotMultiplyMemory) {
  const std::string fields = fmt::format(R"("type": "text", "dash": [{}1], "spans": [{}""])",
                                         repeated("1,", 9999), repeated(R"("",)", 9999));
  EXPECT_EQ(outcomeOf(withNode(fields)), "limit_exceeded /scene/spans");
}

TEST(Span, InheritsAllButTheBackground) {
  const Parsed parsed(textNode(R"("case": "upper", "features": ["tnum", "-liga", null, "salt=12"],
    "axes": {"opsz": "auto", "wdth": 80, "slnt": null}, "decoration": "overline line-through",
    "background": {"fill": "red", "radius": 3, "padding": [1, 2]}, "wrap": "balance",
    "spans": ["a", {"text": "b", "decoration": "none", "features": [], "background": "blue"}])"));
  const Text& text = parsed.content<Text>();
  const Span& heir = text.spans.at(0);
  EXPECT_EQ(text.wrap, TextWrap::Balance);
  EXPECT_EQ(heir.textCase, TextCase::Upper);
  using testing::FieldsAre;
  EXPECT_THAT(heir.features, testing::ElementsAre(FieldsAre(FontTag{'t', 'n', 'u', 'm'}, 1),
                                                  FieldsAre(FontTag{'l', 'i', 'g', 'a'}, 0),
                                                  FieldsAre(FontTag{'s', 'a', 'l', 't'}, 12)));
  EXPECT_THAT(heir.axes, testing::ElementsAre(FieldsAre(FontTag{'o', 'p', 's', 'z'}, std::nullopt),
                                              FieldsAre(FontTag{'w', 'd', 't', 'h'}, 80)));
  EXPECT_EQ(heir.decoration, text.decoration);
  EXPECT_THAT(heir.decoration->lines, FieldsAre(false, true, true));
  EXPECT_EQ(heir.background, nullptr);
  EXPECT_EQ(text.background->padding.horizontal(), 4);
  const Span& own = text.spans.at(1);
  EXPECT_EQ(own.decoration, nullptr);
  EXPECT_TRUE(own.features.empty());
  EXPECT_EQ(std::get<Color>(own.background->fill), (Color{0, 0, 1, 1}));
}

TEST(Span, PointsAtItsMistakes) {
  const std::pair<std::string_view, std::string_view> kCases[] = {
      {R"("src": "a.png", "width": 4, "baseline": "sub")", "ok"},
      {R"("text": "a", "background": {"type": "linear", "stops": [[0, "red"]]})", "ok"},
      {R"("size": 9)", "missing_key /scene/spans/0"},
      {R"("height": 9)", "missing_key /scene/spans/0"},
      {R"("text": "a", "src": "a.png")", "invalid_value /scene/spans/0/src"},
      {R"("text": "a", "width": 4)", "invalid_value /scene/spans/0/width"},
      {R"("text": "a", "baseline": "top")", "invalid_value /scene/spans/0/baseline"},
      {R"("text": "a", "decoration": "underline wavy")", "invalid_value /scene/spans/0/decoration"},
      {R"("text": "a", "decoration": "")", "invalid_value /scene/spans/0/decoration"},
      {R"("text": "a", "background": {"radius": 2})", "missing_key /scene/spans/0/background"},
      {R"("text": "a", "features": ["tabular"])", "invalid_value /scene/spans/0/features/0"},
      {R"("text": "a", "features": ["salt=x"])", "invalid_value /scene/spans/0/features/0"},
      {R"("text": "a", "axes": {"width": 80})", "unknown_key /scene/spans/0/axes/width"},
      {R"("text": "a", "axes": {"opsz": "big"})", "invalid_value /scene/spans/0/axes/opsz"},
  };
  for (const auto& [fields, outcome] : kCases) {
    EXPECT_EQ(outcomeOf(textNode(fmt::format(R"("spans": [{{{}}}])", fields))), outcome) << fields;
  }
  EXPECT_EQ(outcomeOf(textNode(
                fmt::format(R"("text": "", "features": [{}"tnum"])", repeated(R"("tnum",)", 64)))),
            "invalid_value /scene/features");
}

TEST(Span, ItsNumbersAndColoursAnimate) {
  const Parsed parsed(textNode(R"("background": "red",
    "spans": [{"text": "a", "background": {"fill": "red"}}, {"src": "a.png"}],
    "animate": {"axes.wdth": {"keys": [[0, 50], [1, 100]]},
                "background": {"keys": [[0, "red"], [1, "blue"]]},
                "decoration.fill": {"keys": [[0, "red"], [1, "blue"]]},
                "decoration.thickness": {"keys": [[0, 0], [1, 4]]},
                "decoration.offset": {"keys": [[0, 0], [1, -4]]},
                "spans.0.background.fill": {"keys": [[0, "red"], [1, "blue"]]},
                "spans.0.background.padding.3": {"keys": [[0, 0], [1, 8]]},
                "spans.0.background.radius": {"keys": [[0, 0], [1, 6]]},
                "spans.1.baseline": {"keys": [[0, 0], [1, 10]]},
                "spans.1.height": {"keys": [[0, 0], [1, 20]]}})"));
  const Document half = readDocumentAt(parsed.tree.root(), {}, 0.5);
  const Text& text = std::get<Text>(half.picture.scene->drawable.content);
  constexpr Color kPurple{0.5, 0, 0.5, 1};
  EXPECT_EQ(std::get<Color>(text.background->fill), kPurple);
  EXPECT_EQ(std::get<Color>(text.decoration->fill.value()), kPurple);
  EXPECT_EQ(text.decoration->thickness, 2);
  EXPECT_EQ(text.decoration->offset, -2);
  const Span& word = text.spans.at(0);
  EXPECT_EQ(word.axes.at(0).value, 75);
  EXPECT_EQ(std::get<Color>(word.background->fill), kPurple);
  EXPECT_EQ(word.background->padding.left, 4);
  EXPECT_EQ(word.background->radii[2], 3);
  EXPECT_EQ(text.spans.at(1).baseline.pixels, 5);
  EXPECT_EQ(text.spans.at(1).image->height, 10);
}

TEST(Span, TakesPlaceholdersButOnlyAnAssetForItsSource) {
  constexpr std::string_view kText = R"({"type": "text", "axes": {"wdth": "{{n}}"},
    "decoration": {"fill": "{{c}}", "thickness": "{{n}}", "offset": "{{n}}"},
    "background": {"fill": "{{c}}", "radius": "{{n}}", "padding": "{{n}}"},
    "spans": [{"src": "{{icon}}", "width": "{{n}}", "baseline": "{{n}}"}]})";
  const auto outcomeFor = [&](std::string_view type) {
    const std::string params = fmt::format(
        R"("n": {{"type": "number"}}, "c": {{"type": "color"}}, "icon": {{"type": "{}"}})", type);
    return outcomeWith(templateWith(params, kText), R"({"n": 2, "c": "red", "icon": "a.png"})");
  };
  EXPECT_EQ(outcomeFor("asset"), "ok");
  EXPECT_THAT(outcomeFor("string"), testing::EndsWith("/draw/0/spans/0/src"));
}

}  // namespace
}  // namespace offstage
