#include <gmock/gmock.h>

#include "protocol/model/border.hpp"
#include "tests/protocol/outcome.hpp"

namespace offstage {
namespace {

using testing::ElementsAre;

Style styleOf(std::string_view fields) {
  return Parsed(withNode(fmt::format(R"("type": "rect", {})", fields))).content<RectShape>().style;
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

TEST(Paint, HasAnAngleOrEnds) {
  EXPECT_EQ(outcomeOf(withNode(R"("type": "rect", "fill": {"type": "linear", "angle": 1,
                                  "to": [1, 1], "stops": [[0, "red"]]})")),
            "invalid_value /scene/fill/to");
}

TEST(Border, HasAWidthForEachSide) {
  const auto widths = [](std::string_view fields) {
    return borderWidthsOf(Parsed(withNode(fields)).scene().drawable);
  };
  using testing::FieldsAre;
  EXPECT_THAT(widths(R"("type": "rect")"), FieldsAre(0, 0, 0, 0));
  EXPECT_THAT(widths(R"("type": "rect", "border": {})"), FieldsAre(1, 1, 1, 1));
  EXPECT_THAT(widths(R"("type": "image", "src": "a", "border": {"width": [2, 3]})"),
              FieldsAre(2, 3, 2, 3));
  EXPECT_EQ(outcomeOf(withNode(R"("type": "rect", "border": {"width": [1, -1]})")),
            "invalid_value /scene/border/width/1");
}

TEST(Shadow, SpreadsOnlyFromABox) {
  EXPECT_EQ(outcomeOf(withNode(R"("type": "text", "text": "a", "shadow": [{}, {"spread": 1}])")),
            "unknown_key /scene/shadow/1/spread");
  EXPECT_EQ(outcomeOf(withNode(R"("type": "rect", "shadow": "0 1px black")")),
            "wrong_type /scene/shadow");
}

}  // namespace
}  // namespace offstage
