#include <fmt/core.h>
#include <gtest/gtest.h>

#include <random>

#include "tests/harness/rendering.hpp"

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
  EXPECT_EQ(image, imageOf({64, 64}, [](int, int) { return Rgba{0x12, 0x34, 0x56, 255}; }));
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
    const double round1 = round % 4 == 0 ? width / 2 : 3.0 + random() % 60;
    const double round2 = round % 5 == 1 ? 3.0 + random() % 60 : round1;
    const std::string paint =
        round % 8 < 4 ? R"("fill":"#fff8")"
                      : fmt::format(R"("stroke":"#fff8","strokeWidth":{})", 1 + random() % 40);
    const std::string box = fmt::format(
        R"({{"type":"rect","x":{0},"y":{0},"width":{1},"height":{2},"radius":[{3},{4},{3},{4}],{5}}})",
        x, width, height, round1, round2, paint);
    const std::string path = fmt::format(
        R"({{"type":"path","x":{0},"y":{0},{5},"d":"M{3} 0H{6}a{4} {4} 0 0 1 {4} {4}V{7})"
        R"(a{3} {3} 0 0 1 -{3} {3}H{4}a{4} {4} 0 0 1 -{4} -{4}V{3}a{3} {3} 0 0 1 {3} -{3}Z"}})",
        x, width, height, round1, round2, paint, width - round2, height - round1);
    EXPECT_LE(
        differenceOf(renderList({230, 230}, box).image, renderList({230, 230}, path).image).largest,
        24)
        << box;
  }
}

TEST(Shapes, ALargeBoxsShadowIsTheProductOfTwoBlurredIntervals) {
  const auto image = renderList({420, 300}, R"({"type":"rect","x":-969.5,"y":30,"width":360,
      "height":240,"fill":"red","shadow":{"color":"black","blur":16,"x":1000}})")
                         .image;
  const auto blurred = [](int at, double from, double to) {
    const double k = 1 / (8 * std::numbers::sqrt2);
    return (std::erf((to - at - 0.5) * k) - std::erf((from - at - 0.5) * k)) / 2;
  };
  const auto expected = imageOf({420, 300}, [&](int x, int y) {
    const double cover = blurred(x, 30.5, 390.5) * blurred(y, 30, 270);
    return Rgba{0, 0, 0, static_cast<int>(std::lround(255 * cover))};
  });
  EXPECT_LE(differenceOf(image, expected).largest, 1);
}

TEST(Shapes, OriginIsTopLeftAndEdgesTakeTheirShareOfAPixel) {
  const auto image =
      renderList({10, 10},
                 R"({"type":"rect","x":1.25,"y":2,"width":4.25,"height":3.5,"fill":"red"})")
          .image;
  EXPECT_EQ(coveredBounds(image), (PixelRect{1, 2, 6, 6}));
  EXPECT_EQ(pixelAt(image, 3, 3), (Rgba{255, 0, 0, 255}));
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
  EXPECT_LE(difference.largest, 32);
  EXPECT_LT(difference.mean, 0.2);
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

// Fills a 100x100 frame with a paint, and compares it with grey levels from 0 to 1.
void expectGreys(const std::string& paint, const std::function<double(Vec2)>& grey) {
  const auto expected = imageOf({100, 100}, [&](int x, int y) {
    const auto level =
        static_cast<int>(std::lround(255 * std::clamp(grey({x + 0.5, y + 0.5}), 0.0, 1.0)));
    return Rgba{level, level, level, 255};
  });
  const auto image =
      renderList({100, 100}, R"({"type":"rect","width":100,"height":100,"fill":)" + paint + "}")
          .image;
  EXPECT_LE(differenceOf(image, expected).largest, 1) << paint;
}

TEST(Gradients, FollowTheirFormulas) {
  expectGreys(R"({"type":"linear","from":[20,0],"to":[60,40],"stops":[[0,"black"],[1,"white"]]})",
              [](Vec2 p) { return (p.x - 20 + p.y) / 80; });
  expectGreys(R"({"type":"linear","stops":[[0.2,"black"],[0.7,"white"]]})",
              [](Vec2 p) { return (p.y - 20) / 50; });
  expectGreys(R"({"type":"linear","stops":[[0,"black"],[0.5,"white"],[1,"black"]]})",
              [](Vec2 p) { return 1 - std::abs(p.y - 50) / 50; });
  expectGreys(R"({"type":"linear","stops":[[0.3,"black"],[0.3,"white"]]})",
              [](Vec2 p) { return p.y > 30 ? 1 : 0; });
  expectGreys(R"({"type":"radial","center":[30,40],"radius":50,"stops":[[0,"black"],[1,"white"]]})",
              [](Vec2 p) { return (p - Vec2{30, 40}).length() / 50; });
  expectGreys(R"({"type":"conic","angle":90,"stops":[[0,"black"],[1,"white"]]})",
              [](Vec2 p) { return std::fmod(std::atan2(p.y - 50, p.x - 50) / (2 * kPi) + 1, 1); });
  expectGreys(R"({"type":"corners","colors":["black","white","black","black"]})",
              [](Vec2 p) { return p.x / 100 * (1 - p.y / 100); });
}

TEST(Gradients, FadeToTransparentWithoutGoingGrey) {
  const auto image = renderList({100, 1}, R"({"type":"rect","width":100,"height":1,"fill":
      {"type":"linear","from":[0,0],"to":[100,0],"stops":[[0,"red"],[1,"transparent"]]}})")
                         .image;
  EXPECT_EQ(pixelAt(image, 50, 0), (Rgba{255, 0, 0, 126}));
}

// A rectangle takes the stretched mask; the same shape as a path takes the offscreen blur.
TEST(Shadows, AreAGaussianOfHalfTheBlur) {
  for (const double blur : {3.0, 10.0, 30.0}) {
    for (const char* shape :
         {R"("type":"rect","width":160,"height":20)", R"("type":"path","d":"M0 0h160v20H0Z")"}) {
      const auto image = renderList({300, 140}, fmt::format(R"({{{},"x":70,"y":-100,"fill":"red",
          "shadow":{{"color":"black","blur":{},"x":2.5,"y":160}}}})",
                                                            shape, blur))
                             .image;
      const auto spread = [&](double at, double from, double to) {
        const double k = 1 / (blur / 2 * std::numbers::sqrt2);
        return (std::erf((to - at) * k) - std::erf((from - at) * k)) / 2;
      };
      const auto expected = imageOf({300, 140}, [&](int x, int y) {
        const double cover = spread(x + 0.5, 72.5, 232.5) * spread(y + 0.5, 60, 80);
        return Rgba{0, 0, 0, static_cast<int>(std::lround(255 * cover))};
      });
      EXPECT_LE(differenceOf(image, expected).largest, 6) << shape << " blur " << blur;
    }
  }
}

TEST(Shadows, OfRoundCornersMatchTheGeneralWay) {
  const std::string rest =
      R"("x":40,"y":40,"fill":"white","shadow":{"color":"black","blur":16,"y":9}})";
  const auto fast = renderList(
      {280, 220}, R"({"type":"rect","width":200,"height":130,"radius":[40,0,0,0],)" + rest);
  const auto general = renderList(
      {280, 220}, R"({"type":"path","d":"M40 0H200V130H0V40a40 40 0 0 1 40 -40",)" + rest);
  EXPECT_EQ(fast.stats.passes, 1);
  EXPECT_LT(differenceOf(fast.image, general.image).mean, 0.6);
}

TEST(Shadows, DoNotShowThroughAFadedShape) {
  const auto image = renderList({40, 40}, R"({"type":"rect","width":30,"height":30,"fill":"white",
      "opacity":0.5,"shadow":{"color":"black","x":5,"y":5}})")
                         .image;
  EXPECT_EQ(pixelAt(image, 20, 20), (Rgba{255, 255, 255, 128}));
  EXPECT_EQ(pixelAt(image, 33, 33), (Rgba{0, 0, 0, 128}));
}

TEST(Dots, SmallerThanAPixelKeepTheirAreaWhereverTheyLie) {
  for (const double size : {0.5, 1.0, 1.5}) {
    for (const double at : {3.0, 3.25, 3.5}) {
      const auto frame = renderList(
          {8, 8}, fmt::format(R"({{"type":"points","points":[{0},{0}],"size":{1},"fill":"red"}})",
                              at, size));
      EXPECT_NEAR(coveredArea(frame.image), std::numbers::pi * size * size / 4, 0.02)
          << size << " at " << at;
    }
  }
}

}  // namespace
}  // namespace offstage
