#include <fmt/core.h>
#include <gtest/gtest.h>

#include "tests/renderer/references.hpp"

namespace offstage {
namespace {

constexpr PixelSize kPointsFrame{100, 80};

TEST(Points, AreRoundDotsInOneCommand) {
  const RenderedFrame frame =
      renderList(kPointsFrame,
                 R"({"type":"points","points":[20,20,50.5,30.25,98,60],"size":12,"fill":"red"})");
  const StraightImage expected = drawWithCairo(kPointsFrame, [](cairo_t* cairo) {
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
    const RenderedFrame frame = renderList(kPointsFrame, bare);
    EXPECT_EQ(coveredArea(frame.image), 0);
    ASSERT_EQ(frame.warnings.size(), 1);
    EXPECT_EQ(frame.warnings[0].code, WarningCode::NothingToDraw);
    const RenderedFrame clipped = renderScene(kPointsFrame, R"({"clip":{"stencil":)" + bare + R"(},
        "children":[{"type":"rect","width":50,"height":50,"fill":"red"}]})");
    EXPECT_NEAR(coveredArea(clipped.image), 50, 1);
    EXPECT_TRUE(clipped.warnings.empty());
  }
}

TEST(Points, SmallerThanAPixelKeepTheirAreaWhereverTheyLie) {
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
