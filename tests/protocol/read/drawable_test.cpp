#include "protocol/model/drawable.hpp"

#include <gmock/gmock.h>

#include "tests/protocol/outcome.hpp"

namespace offstage {
namespace {

using testing::ElementsAre;

constexpr Color kRed{1, 0, 0, 1};
constexpr Color kBlue{0, 0, 1, 1};

Style styleOf(std::string_view fields) {
  return Parsed(withNode(fmt::format(R"("type": "rect", {})", fields))).content<RectShape>().style;
}

TEST(Drawable, ReadsTheCommonFields) {
  const Parsed parsed(withNode(R"("type": "ellipse", "id": "a", "x": 1, "y": 2, "rotation": 3,
    "scale": [4, 5], "skew": [6, 7], "anchor": [0.5, 1], "width": 8, "minWidth": 9, "maxWidth": 10,
    "minHeight": 11, "maxHeight": 12, "opacity": 0.25, "tint": "red", "blend": "soft-light",
    "visible": false)"));
  const Drawable& drawable = parsed.scene().drawable;
  EXPECT_TRUE(std::holds_alternative<EllipseShape>(drawable.content));
  EXPECT_EQ(drawable.id, "a");
  EXPECT_EQ(drawable.placement.position, (Vec2{1, 2}));
  EXPECT_EQ(drawable.placement.rotation, 3);
  EXPECT_EQ(drawable.placement.scale, (Vec2{4, 5}));
  EXPECT_EQ(drawable.placement.skew, (Vec2{6, 7}));
  EXPECT_EQ(drawable.anchor, (Vec2{0.5, 1}));
  EXPECT_THAT(drawable.width, testing::FieldsAre(8, 9, 10));
  EXPECT_THAT(drawable.height, testing::FieldsAre(std::nullopt, 11, 12));
  EXPECT_EQ(drawable.opacity, 0.25);
  EXPECT_EQ(drawable.tint, kRed);
  EXPECT_EQ(drawable.blend, Blend::SoftLight);
  EXPECT_FALSE(drawable.visible);
}

TEST(Drawable, ReadsShapes) {
  const Parsed rect(withNode(R"("type": "rect", "radius": [1, 2, 3, 4], "scale": 2)"));
  EXPECT_THAT(rect.content<RectShape>().radii, ElementsAre(1, 2, 3, 4));
  EXPECT_EQ(rect.scene().drawable.placement.scale, (Vec2{2, 2}));

  const Parsed line(
      withNode(R"("type": "line", "points": [1, 2, 3, 4], "closed": true, "curve": "spline")"));
  EXPECT_THAT(line.content<LineShape>().points, ElementsAre(Vec2{1, 2}, Vec2{3, 4}));
  EXPECT_TRUE(line.content<LineShape>().closed && line.content<LineShape>().spline);

  const Parsed path(withNode(R"("type": "path", "d": "M1 2h3", "fillRule": "evenodd")"));
  EXPECT_THAT(path.content<PathShape>().path.points, ElementsAre(Vec2{1, 2}, Vec2{4, 2}));
  EXPECT_EQ(path.content<PathShape>().fillRule, FillRule::EvenOdd);
}

TEST(Drawable, ReadsAnImage) {
  const Parsed parsed(
      withNode(R"("type": "image", "src": "a.png", "crop": [1, 2, 3, 4], "fit": "cover",
    "focus": [0, 1], "radius": 5, "sampling": "nearest", "flipY": true, "shadow": {})"));
  const auto& image = parsed.content<Image>();
  EXPECT_EQ(image.src, "a.png");
  EXPECT_EQ(image.crop, (Rect{1, 2, 4, 6}));
  EXPECT_EQ(image.fit, Fit::Cover);
  EXPECT_EQ(image.focus, (Vec2{0, 1}));
  EXPECT_THAT(image.radii, ElementsAre(5, 5, 5, 5));
  EXPECT_EQ(image.sampling, Sampling::Nearest);
  EXPECT_TRUE(!image.flipX && image.flipY);
  EXPECT_EQ(image.shadows.at(0).color, (Color{0, 0, 0, 0.5}));
}

TEST(Paint, ReadsThePaintFields) {
  const Style style =
      styleOf(R"("stroke": "blue", "strokeWidth": 2, "cap": "square", "join": "bevel",
    "miterLimit": 3, "dash": [4, 5], "shadow": {"color": "red", "blur": 6, "x": 7, "y": -8})");
  EXPECT_FALSE(style.fill);
  EXPECT_EQ(std::get<Color>(style.stroke.value()), kBlue);
  EXPECT_THAT(style.pen, testing::FieldsAre(2, Cap::Square, Join::Bevel, 3, ElementsAre(4, 5)));
  EXPECT_THAT(style.shadows, testing::ElementsAre(Shadow{kRed, 6, Vec2{7, -8}}));
}

TEST(Paint, AnOddDashRepeatsAndAnEmptyOneIsSolid) {
  EXPECT_THAT(styleOf(R"("dash": [1, 2, 3])").pen.dash, ElementsAre(1, 2, 3, 1, 2, 3));
  EXPECT_THAT(styleOf(R"("dash": [0, 0])").pen.dash, ElementsAre());
  EXPECT_THAT(styleOf(R"("dash": [])").pen.dash, ElementsAre());
}

TEST(Paint, ReadsGradients) {
  using testing::FieldsAre;
  const auto gradient = [](std::string_view fields) {
    return std::get<Gradient>(styleOf(fmt::format(R"("fill": {{{}}})", fields)).fill.value());
  };
  const Gradient linear = gradient(R"("type": "linear", "from": [1, 2], "to": [3, 4],
    "stops": [[0.5, "red"], [0.25, "blue"], [1, "red"]])");
  EXPECT_EQ(linear.from, (Vec2{1, 2}));
  EXPECT_EQ(linear.to, (Vec2{3, 4}));
  EXPECT_THAT(linear.stops,
              ElementsAre(FieldsAre(0.5, kRed), FieldsAre(0.5, kBlue), FieldsAre(1, kRed)));

  const Gradient radial =
      gradient(R"("type": "radial", "center": [5, 6], "radius": 7, "stops": [[0, "red"]])");
  EXPECT_EQ(radial.kind, Gradient::Kind::Radial);
  EXPECT_EQ(radial.center, (Vec2{5, 6}));
  EXPECT_EQ(radial.radius, 7);

  const Gradient conic = gradient(R"("type": "conic", "angle": 90, "stops": [[0, "red"]])");
  EXPECT_EQ(conic.kind, Gradient::Kind::Conic);
  EXPECT_EQ(conic.angle, 90);

  const Style corners =
      styleOf(R"("fill": {"type": "corners", "colors": ["red", "blue", "white", "black"]})");
  EXPECT_THAT(std::get<CornerColors>(corners.fill.value()).colors,
              ElementsAre(kRed, kBlue, kWhite, kBlack));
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

TEST(Drawable, PointsAtMistakes) {
  const std::pair<const char*, const char*> cases[] = {
      {R"("type": 3)", "wrong_type /scene/type"},
      {R"("type": "pushClip")", "invalid_value /scene/type"},
      {R"("x": "1")", "wrong_type /scene/x"},
      {R"("x": -1.1e9)", "invalid_value /scene/x"},
      {R"("anchor": [0])", "invalid_value /scene/anchor"},
      {R"("scale": [1, null])", "wrong_type /scene/scale/1"},
      {R"("tint": [1, 1, 1])", "wrong_type /scene/tint"},
      {R"("fill": "red")", "unknown_key /scene/fill"},
      {R"("type": "rect", "radius": [1, 2, -3, 4])", "invalid_value /scene/radius/2"},
      {R"("type": "rect", "fill": {"stops": []})", "missing_key /scene/fill"},
      {R"("type": "rect", "fill": {"type": "linear", "stops": []})",
       "invalid_value /scene/fill/stops"},
      {R"("type": "rect", "fill": {"type": "conic", "stops": [[50, "red"]]})",
       "invalid_value /scene/fill/stops/0/0"},
      {R"("type": "line", "points": [1, 2, 3])", "invalid_value /scene/points"},
      {R"("type": "line", "points": [[1, 2]])", "wrong_type /scene/points/0"},
      {R"("type": "path", "d": "M1")", "invalid_value /scene/d"},
      {R"("type": "image", "src": "")", "invalid_value /scene/src"},
      {R"("type": "image", "scr": "a")", "unknown_key /scene/scr"},
      {R"("type": "image", "src": "a", "crop": [0, 0, 0, 1])", "invalid_value /scene/crop/2"},
      {R"("type": "text")", "missing_key /scene"},
      {R"("type": "text", "text": 42)", "wrong_type /scene/text"},
      {R"("type": "text", "text": "", "spans": [])", "invalid_value /scene/spans"},
      {R"("type": "text", "text": "", "weight": "700")", "wrong_type /scene/weight"},
      {R"("type": "text", "text": "", "lineHeight": "20px")", "invalid_value /scene/lineHeight"},
      {R"("type": "text", "spans": [{"text": "", "align": "end"}])",
       "unknown_key /scene/spans/0/align"},
  };
  for (const auto& [fields, outcome] : cases)
    EXPECT_EQ(outcomeOf(withNode(fields)), outcome) << fields;
}

}  // namespace
}  // namespace offstage
