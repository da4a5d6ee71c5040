#include <fmt/core.h>
#include <gtest/gtest.h>

#include "tests/renderer/references.hpp"

namespace offstage {
namespace {

constexpr PixelSize kPaintFrame{100, 80};

// Opaque, because cairo does not interpolate premultiplied colours as CSS does.
void expectGradientLike(const std::string& geometry, bool middleStop, cairo_pattern_t* pattern) {
  cairo_pattern_add_color_stop_rgb(pattern, 0.1, 1, 0, 0);
  if (middleStop) cairo_pattern_add_color_stop_rgb(pattern, 0.4, 1, 1, 0);
  cairo_pattern_add_color_stop_rgb(pattern, 1, 0, 0, 1);
  const StraightImage expected = drawWithCairo(kPaintFrame, [&](cairo_t* cairo) {
    cairo_translate(cairo, -50, -150);
    cairo_rotate(cairo, radians(20));
    cairo_scale(cairo, 1.5, 1);
    cairo_set_source(cairo, pattern);
    cairo_paint(cairo);
  });
  cairo_pattern_destroy(pattern);
  const std::string rect = fmt::format(
      R"({{"type":"rect","x":-50,"y":-150,"rotation":20,"scale":[1.5,1],"width":400,"height":400,
          "fill":{{{},"stops":[[0.1,"red"],{}[1,"blue"]]}}}})",
      geometry, middleStop ? R"([0.4,"yellow"],)" : "");
  expectClose(renderList(kPaintFrame, rect).image, expected, {2});
}

TEST(Gradients, MatchCairoUnderATransform) {
  for (const bool middleStop : {false, true}) {
    expectGradientLike(R"("type":"linear","from":[85,130],"to":[130,160])", middleStop,
                       cairo_pattern_create_linear(85, 130, 130, 160));
    expectGradientLike(R"("type":"radial","center":[105,145],"radius":35)", middleStop,
                       cairo_pattern_create_radial(105, 145, 0, 105, 145, 35));
  }
}

TEST(Splines, AreCatmullRomCurves) {
  const std::array points{Vec2{15, 60}, Vec2{30, 15}, Vec2{55, 40}, Vec2{85, 20}, Vec2{70, 65}};
  for (const bool closed : {false, true}) {
    const auto at = [&](int i) { return points[closed ? (i + 5) % 5 : std::clamp(i, 0, 4)]; };
    const StraightImage expected = drawWithCairo(kPaintFrame, [&](cairo_t* cairo) {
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
    expectClose(renderList(kPaintFrame, line).image, expected, {24, 0.5});
  }
}

TEST(Points, AreRoundDotsInOneCommand) {
  const RenderedFrame frame = renderList(
      kPaintFrame, R"({"type":"points","points":[20,20,50.5,30.25,98,60],"size":12,"fill":"red"})");
  const StraightImage expected = drawWithCairo(kPaintFrame, [](cairo_t* cairo) {
    cairo_set_source_rgb(cairo, 1, 0, 0);
    for (const Vec2 center : {Vec2{20, 20}, Vec2{50.5, 30.25}, Vec2{98, 60}}) {
      cairo_arc(cairo, center.x, center.y, 6, 0, radians(360));
      cairo_fill(cairo);
    }
  });
  expectClose(frame.image, expected, {24, 0.2});
  EXPECT_EQ(frame.stats.commands, 1);
}

TEST(Points, AndTrianglesWithNoPaintWarnButCountInAStencil) {
  for (const std::string bare : {R"({"type":"points","points":[9,9],"size":8})",
                                 R"({"type":"triangles","positions":[0,0,10,0,0,10]})"}) {
    const RenderedFrame frame = renderList(kPaintFrame, bare);
    EXPECT_EQ(coveredArea(frame.image), 0);
    ASSERT_EQ(frame.warnings.size(), 1);
    EXPECT_EQ(frame.warnings[0].code, WarningCode::NothingToDraw);
    const RenderedFrame clipped = renderScene(kPaintFrame, R"({"clip":{"stencil":)" + bare + R"(},
        "children":[{"type":"rect","width":50,"height":50,"fill":"red"}]})");
    EXPECT_NEAR(coveredArea(clipped.image), 50, 1);
    EXPECT_TRUE(clipped.warnings.empty());
  }
}

}  // namespace
}  // namespace offstage
