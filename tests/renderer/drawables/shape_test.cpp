#include <fmt/core.h>
#include <gtest/gtest.h>

#include <random>

#include "tests/renderer/references.hpp"

namespace offstage {
namespace {

constexpr double kPi = std::numbers::pi;

double areaOfShape(const std::string& members) {
  return coveredArea(renderList({400, 400}, "{" + members + "}").image);
}

TEST(Shapes, HalfWhiteOverNothingIsStoredStraight) {
  for (const char* paint : {R"("fill":"#ffffff80")", R"("fill":"white","opacity":0.5)"}) {
    const auto image =
        renderList({4, 4}, fmt::format(R"({{"type":"rect","width":2,"height":4,{}}})", paint))
            .image;
    EXPECT_EQ(pixelAt(image, 0, 0), (Rgba{255, 255, 255, 128}));
    EXPECT_EQ(pixelAt(image, 2, 0), Rgba{});
  }
}

TEST(Shapes, BackgroundFillsEveryPixelOfEveryFrame) {
  renderList({64, 64}, R"({"type":"rect","width":64,"height":64,"fill":"red"})");
  const auto image = render(R"({"width":64,"height":64,"background":"#123456"})").image;
  EXPECT_EQ(image, flatImage({64, 64}, {0x12, 0x34, 0x56, 255}));
  EXPECT_EQ(coveredArea(renderList({64, 64}, "").image), 0);
}

// Large boxes are cut into many quads, which must neither overlap nor leave a gap.
TEST(Shapes, LargeBoxesAndTheirStrokesMatchTheSameOutlineAsAPath) {
  std::mt19937 random(7);
  for (int round = 0; round < 40; ++round) {
    const double step = round % 3 == 0 ? 1 : 0.37;
    const double x = 25 + random() % 5 * step;
    const double width = 130 + random() % 40 * step;
    const double height = round % 4 == 0 ? width : 130 + random() % 40 * step;
    const double radius = round % 4 == 0 ? width / 2 : 3.0 + random() % 60;
    const double otherRadius = round % 5 == 1 ? 3.0 + random() % 60 : radius;
    const std::string paint =
        round % 8 < 4 ? R"("fill":"#fff8")"
                      : fmt::format(R"("stroke":"#fff8","strokeWidth":{})", 1 + random() % 40);
    const std::string box = fmt::format(
        R"({{"type":"rect","x":{0},"y":{0},"width":{1},"height":{2},"radius":[{3},{4},{3},{4}],{5}}})",
        x, width, height, radius, otherRadius, paint);
    const std::string path = fmt::format(
        R"({{"type":"path","x":{0},"y":{0},{5},"d":"M{3} 0H{6}a{4} {4} 0 0 1 {4} {4}V{7})"
        R"(a{3} {3} 0 0 1 -{3} {3}H{4}a{4} {4} 0 0 1 -{4} -{4}V{3}a{3} {3} 0 0 1 {3} -{3}Z"}})",
        x, width, height, radius, otherRadius, paint, width - otherRadius, height - radius);
    EXPECT_LE(
        differenceOf(renderList({230, 230}, box).image, renderList({230, 230}, path).image).largest,
        24)
        << box;
  }
}

TEST(Shapes, OriginIsTopLeftAndEdgesTakeTheirShareOfAPixel) {
  const auto image =
      renderList({10, 10},
                 R"({"type":"rect","x":1.25,"y":2,"width":4.25,"height":3.5,"fill":"red"})")
          .image;
  EXPECT_EQ(coveredBounds(image), (PixelRect{1, 2, 6, 6}));
  EXPECT_EQ(pixelAt(image, 3, 3), kRed);
  EXPECT_NEAR(pixelAt(image, 1, 3).a, 0.75 * 255, 1);
  EXPECT_NEAR(pixelAt(image, 1, 5).a, 0.75 * 0.5 * 255, 1);
}

TEST(Shapes, CoverTheirGeometricArea) {
  const std::vector<std::pair<const char*, double>> cases{
      {R"("type":"rect","width":300,"height":200,"radius":40)", 60000 - (4 - kPi) * 1600},
      {R"("type":"rect","width":100,"height":100,"radius":[100,0,0,0])", kPi * 2500},
      {R"("type":"rect","width":100,"height":40,"radius":999)", 60 * 40 + kPi * 400},
      {R"("type":"rect","width":120,"height":50,"rotation":33)", 6000},
      {R"("type":"rect","width":120,"height":50,"skew":[40,0])", 6000},
      {R"("type":"rect","width":200,"height":0.25,"rotation":20)", 50},
      {R"("type":"rect","width":60,"height":60,"radius":20,"scale":[2,1])", 7200 - (4 - kPi) * 800},
      {R"("type":"ellipse","width":80,"height":80)", kPi * 1600},
      {R"("type":"ellipse","width":300,"height":120)", kPi * 150 * 60},
      {R"("type":"path","d":"M0 0H300L0 250Z")", 37500},
      {R"("type":"path","d":"M0 0h90v90H0ZM30 30h30v30H30Z","fillRule":"evenodd")", 7200},
      {R"("type":"line","points":[0,0,100,0,100,60])", 3000},
  };
  for (const auto& [shape, area] : cases) {
    EXPECT_NEAR(areaOfShape(fmt::format(R"({},"x":50.3,"y":40.6,"fill":"red")", shape)), area,
                area * 0.004 + 0.5)
        << shape;
  }
}

TEST(Shapes, StrokesAreCentredOnTheEdge) {
  const std::vector<std::pair<const char*, double>> cases{
      {R"("type":"rect","width":300,"height":200)", 310 * 210 - 290 * 190},
      {R"("type":"rect","width":100,"height":50,"join":"round")", 3000 - (4 - kPi) * 25},
      {R"("type":"rect","width":100,"height":50,"join":"bevel")", 3000 - 50},
      {R"("type":"rect","width":100,"height":6)", 110 * 16},
      {R"("type":"ellipse","width":100,"height":100,"rotation":10)", kPi * 1000},
      {R"("type":"line","points":[0,0,100,0])", 1000},
      {R"("type":"line","points":[0,0,100,0],"cap":"square")", 1100},
      {R"("type":"line","points":[0,0,100,0],"cap":"round")", 1000 + kPi * 25},
      {R"("type":"line","points":[0,0,100,0],"dash":[15,5],"scale":2)", 3000},
  };
  for (const auto& [shape, area] : cases) {
    EXPECT_NEAR(
        areaOfShape(fmt::format(R"({},"x":50,"y":40,"stroke":"red","strokeWidth":10)", shape)),
        area, area * 0.004)
        << shape;
  }
}

TEST(Shapes, ABoxLooksLikeTheSamePath) {
  const std::string place = R"("x":60.4,"y":10.2,"rotation":17,"fill":"blue"})";
  const auto box = renderList(
      {200, 140}, R"({"type":"rect","width":100,"height":80,"radius":[20,0,10,0],)" + place);
  const auto path = renderList(
      {200, 140},
      R"({"type":"path","d":"M20 0H100V70a10 10 0 0 1 -10 10H0V20a20 20 0 0 1 20 -20",)" + place);
  const Difference difference = differenceOf(box.image, path.image);
  EXPECT_LE(difference.largest, 20);
  EXPECT_LT(difference.mean, 0.08);
}

TEST(Shapes, HugeOnesKeepTheirEdges) {
  const auto image = renderList({20, 20}, R"({"type":"rect","x":-1e8,"y":-1e8,"width":100000010,
      "height":2e8,"radius":5,"fill":"red"})")
                         .image;
  EXPECT_EQ(coveredArea(image), 200);
  EXPECT_EQ(coveredArea(renderList({20, 20}, R"({"type":"rect","width":9,"height":9,"scale":0,
      "fill":"red"})")
                            .image),
            0);
}

TEST(Shapes, PixelRatioScalesTheDrawing) {
  const auto image = render(R"({"width":10,"height":7,"pixelRatio":2.5,
      "draw":[{"type":"rect","x":2,"y":2,"width":4,"height":2,"fill":"red"}]})")
                         .image;
  EXPECT_EQ(image.size(), (PixelSize{25, 18}));
  EXPECT_EQ(coveredBounds(image), (PixelRect{5, 5, 15, 10}));
}

TEST(Shapes, OneWithNoPaintWarns) {
  const auto frame = renderList({8, 8}, R"({"type":"rect","width":8,"height":8})");
  ASSERT_EQ(frame.warnings.size(), 1U);
  EXPECT_EQ(frame.warnings[0].code, WarningCode::NothingToDraw);
  EXPECT_EQ(frame.warnings[0].pointer, "/draw/0");
  EXPECT_EQ(frame.stats.drawCalls, 0);
}

TEST(Splines, AreCatmullRomCurves) {
  constexpr PixelSize kFrame{100, 80};
  const std::array points{Vec2{15, 60}, Vec2{30, 15}, Vec2{55, 40}, Vec2{85, 20}, Vec2{70, 65}};
  for (const bool closed : {false, true}) {
    const auto at = [&](int i) { return points[closed ? (i + 5) % 5 : std::clamp(i, 0, 4)]; };
    const StraightImage expected = drawWithCairo(kFrame, [&](cairo_t* cairo) {
      for (int step = 0; step <= (closed ? 5 : 4) * 50; ++step) {
        const int i = step / 50;
        const double t = step % 50 / 50.0;
        const Vec2 point =
            at(i - 1) * (((2 - t) * t - 1) * t / 2) + at(i) * (((3 * t - 5) * t * t + 2) / 2) +
            at(i + 1) * (((4 - 3 * t) * t + 1) * t / 2) + at(i + 2) * ((t - 1) * t * t / 2);
        cairo_line_to(cairo, point.x, point.y);
      }
      cairo_set_line_width(cairo, 3);
      cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
      cairo_stroke(cairo);
    });
    const std::string line = fmt::format(
        R"({{"type":"line","points":[15,60,30,15,55,40,85,20,70,65],"curve":"spline","closed":{},
            "stroke":"black","strokeWidth":3,"cap":"round"}})",
        closed);
    expectClose(renderList(kFrame, line).image, expected, {16, 0.15});
  }
}

}  // namespace
}  // namespace offstage
