#include <fmt/core.h>
#include <gtest/gtest.h>

#include "tests/renderer/references.hpp"

namespace offstage {
namespace {

constexpr PixelSize kClipFrame{100, 80};
constexpr Tolerance kEdgeTolerance{24, 0.25};
// In a pixel that two clips' edges cross, the product of their coverages can miss by a quarter.
constexpr Tolerance kCrossingTolerance{64, 0.25};
constexpr const char* kFlood =
    R"({"type":"rect","x":-300,"y":-300,"width":600,"height":600,"fill":"blue"})";

void expectClipLike(const std::string& pushes, const std::function<void(cairo_t*)>& outline,
                    Tolerance tolerance = kEdgeTolerance) {
  const StraightImage expected = drawWithCairo(kClipFrame, [&](cairo_t* cairo) {
    outline(cairo);
    cairo_clip(cairo);
    cairo_set_source_rgb(cairo, 0, 0, 1);
    cairo_paint(cairo);
  });
  ASSERT_GT(coveredArea(expected), 100);
  expectClose(renderList(kClipFrame, pushes + "," + kFlood).image, expected, tolerance);
}

TEST(Clips, BoxesMatchCairo) {
  expectClipLike(R"({"type":"pushClip","x":10,"y":5,"width":60,"height":40})",
                 [](cairo_t* cairo) { cairo_rectangle(cairo, 10, 5, 60, 40); }, {0});
  expectClipLike(R"({"type":"pushClip","x":10.25,"y":5.5,"width":60.5,"height":40.125})",
                 [](cairo_t* cairo) { cairo_rectangle(cairo, 10.25, 5.5, 60.5, 40.125); }, {1});
}

TEST(Clips, RoundedAndRotatedBoxesMatchCairo) {
  for (const double degrees : {0, 25}) {
    for (const double radius : {0, 12}) {
      expectClipLike(fmt::format(R"({{"type":"pushTransform","x":30,"y":5,"rotation":{}}},
                         {{"type":"pushClip","width":60,"height":40,"radius":{}}})",
                                 degrees, radius),
                     [&](cairo_t* cairo) {
                       cairo_translate(cairo, 30, 5);
                       cairo_rotate(cairo, radians(degrees));
                       cairo_arc(cairo, 60 - radius, 40 - radius, radius, 0, radians(90));
                       cairo_arc(cairo, radius, 40 - radius, radius, radians(90), radians(180));
                       cairo_arc(cairo, radius, radius, radius, radians(180), radians(270));
                       cairo_arc(cairo, 60 - radius, radius, radius, radians(270), radians(360));
                     });
    }
  }
}

TEST(Clips, PathsMatchCairo) {
  const std::string push =
      R"({"type":"pushClip","fillRule":"evenodd","d":"M5 70C20-30 90-10 95 75Z M40 30h20v20h-20Z"})";
  const auto outline = [](cairo_t* cairo) {
    cairo_set_fill_rule(cairo, CAIRO_FILL_RULE_EVEN_ODD);
    cairo_move_to(cairo, 5, 70);
    cairo_curve_to(cairo, 20, -30, 90, -10, 95, 75);
    cairo_rectangle(cairo, 40, 30, 20, 20);
  };
  expectClipLike(push, outline);
  const auto narrowed = [&](cairo_t* cairo) {
    cairo_rectangle(cairo, 12.5, 0, 70, 80);
    cairo_clip(cairo);
    outline(cairo);
  };
  expectClipLike(R"({"type":"pushClip","x":12.5,"width":70,"height":80},)" + push, narrowed,
                 kCrossingTolerance);
}

TEST(Clips, NestFortyDeepWhileTurning) {
  std::string pushes = R"({"type":"pushTransform","x":50,"y":40})";
  for (int i = 0; i < 40; ++i) {
    pushes += fmt::format(R"(,{{"type":"pushTransform","rotation":37}},
        {{"type":"pushClip","x":-70,"y":-70,"width":{},"height":140}})",
                          130 - i);
  }
  const auto outlines = [](cairo_t* cairo) {
    cairo_translate(cairo, 50, 40);
    for (int i = 0; i < 40; ++i) {
      if (i > 0) cairo_clip(cairo);
      cairo_rotate(cairo, radians(37));
      cairo_rectangle(cairo, -70, -70, 130 - i, 140);
    }
  };
  expectClipLike(pushes, outlines, kCrossingTolerance);
}

TEST(Clips, ThatShareNothingShowNothing) {
  const std::string pushes = R"({"type":"pushClip","width":20,"height":20,"radius":5},
      {"type":"pushClip","x":50,"width":20,"height":20,"radius":5},
      {"type":"pushClip","d":"M0 0H90V70Z"}, {"type":"pushLayer","blur":4},)";
  EXPECT_EQ(coveredArea(renderList(kClipFrame, pushes + kFlood).image), 0);
}

TEST(Clips, ToABackdropBlursOwnBoxFollowItsRadius) {
  const RenderedFrame frame =
      renderScene({80, 80}, R"({"type":"backdropBlur","width":80,"height":80,
      "radius":40,"clip":true,"children":[{"type":"rect","width":80,"height":80,"fill":"red"}]})");
  EXPECT_NEAR(coveredArea(frame.image), 5026.5, 10);
}

std::string stencilled(const std::string& stencil, const std::string& options,
                       const std::string& child = kFlood) {
  return fmt::format(R"({{"clip":{{"stencil":{}{}}},"children":[{}]}})", stencil, options, child);
}

void expectKept(const std::string& scene, const std::function<bool(int, int)>& kept) {
  const auto color = [&](int x, int y) { return kept(x, y) ? kBlue : Rgba{}; };
  expectClose(renderScene(kClipFrame, scene).image, imageOf(kClipFrame, color), {0});
}

TEST(Stencils, KeepGeometryOrWhatIsAboveTheThreshold) {
  // Its alpha passes 0.25 at x = 10.
  const std::string fade = R"({"type":"rect","width":40,"height":30,"fill":{"type":"linear",
      "from":[0,0],"to":[40,0],"stops":[[0,"transparent"],[1,"black"]]}})";
  expectKept(stencilled(fade, ""), [](int x, int y) { return x < 40 && y < 30; });
  expectKept(stencilled(fade, R"(,"inverted":true)"),
             [](int x, int y) { return x >= 40 || y >= 30; });
  expectKept(stencilled(fade, R"(,"alphaThreshold":0.25)"),
             [](int x, int y) { return x >= 10 && x < 40 && y < 30; });
  expectKept(stencilled(fade, R"(,"alphaThreshold":0.25,"inverted":true)"),
             [](int x, int y) { return x < 10 || x >= 40 || y >= 30; });
}

TEST(Stencils, OfDecoratedTextIgnoreItsOpacityAndBlend) {
  const auto keptBy = [](const std::string& more) {
    const std::string text = R"({"type":"text","text":"ab","decoration":"underline")" + more + "}";
    return renderScene(kClipFrame, stencilled(text, "")).image;
  };
  EXPECT_GT(coveredArea(keptBy("")), 10);
  EXPECT_EQ(keptBy(R"(,"opacity":0.5)"), keptBy(""));
  EXPECT_EQ(keptBy(R"(,"blend":"multiply")"), keptBy(""));
}

TEST(Stencils, ThatAreEmptyKeepNothingOrEverything) {
  expectKept(stencilled("{}", ""), [](int, int) { return false; });
  expectKept(stencilled("{}", R"(,"inverted":true)"), [](int, int) { return true; });
}

TEST(Stencils, NestTwentyDeep) {
  std::string scene = kFlood;
  for (int i = 0; i < 10; ++i) {
    scene = stencilled(fmt::format(R"({{"type":"rect","x":{},"width":2,"height":80}})", 4 * i),
                       R"(,"inverted":true)", scene);
    scene =
        stencilled(fmt::format(R"({{"type":"rect","y":{},"width":90,"height":50}})", i), "", scene);
  }
  expectKept(scene,
             [](int x, int y) { return y >= 9 && y < 50 && x < 90 && (x >= 40 || x % 4 >= 2); });
}

TEST(Stencils, AndTheirInverseAddUpToEverything) {
  const std::string disc = R"({"type":"ellipse","x":20.3,"y":10,"width":50,"height":50})";
  const double inside = coveredArea(renderScene(kClipFrame, stencilled(disc, "")).image);
  const double outside =
      coveredArea(renderScene(kClipFrame, stencilled(disc, R"(,"inverted":true)")).image);
  EXPECT_NEAR(inside, std::numbers::pi * 25 * 25, 2);
  EXPECT_NEAR(inside + outside, 100 * 80, 0.1);
}

}  // namespace
}  // namespace offstage
