// What is known of a figure before it is rasterised: its bounds and its cost.

#include <gtest/gtest.h>

#include "protocol/base/limits.hpp"
#include "tests/renderer/path/figures.hpp"

namespace offstage {
namespace {

TEST(Rasterizer, BoundsHoldAllTheInk) {
  std::mt19937 random(2);
  for (int round = 0; round < 100; ++round) {
    const Pen pen = randomPen(random);
    const Path path = scribble(random, 5, 60, round % 2 == 0, round % 3 == 0);
    const Affine toDevice = Affine::rotation(round * 7) * Affine::scaling(1.3, -0.7);
    const Figure figure{.path = path, .toDevice = toDevice, .pen = &pen};
    const PixelRect bounds = roundOut(deviceBounds(figure));
    EXPECT_NEAR(inkOf(rasterize(figure, bounds)), inkOf(rasterize(figure, bounds.inflated(30))),
                0.5)
        << round;
  }
}

TEST(Rasterizer, BoundsGrowOnlyByThePenAndRealMiters) {
  const Path roof = polyline({{0, 40}, {30, 0}, {60, 40}});
  const auto bounds = [&](const Pen& pen) { return deviceBounds({.path = roof, .pen = &pen}); };
  EXPECT_EQ(bounds({6, Cap::Round, Join::Round}), (Rect{-3, -3, 63, 43}));
  EXPECT_EQ(bounds({6, Cap::Butt, Join::Bevel}), (Rect{-3, -3, 63, 43}));
  // The sine of half the roof's angle is 3/5.
  EXPECT_NEAR(bounds({6, Cap::Butt, Join::Miter}).top, -5, 1e-9);
  EXPECT_EQ(bounds({6, Cap::Butt, Join::Miter}).right, 63);
}

TEST(RasterWork, RuinousFiguresPassTheLimit) {
  const auto limit = static_cast<double>(Limits{}.maxWork);
  const auto work = [](const Path& path, const Pen& pen) {
    return rasterWork({.path = path, .pen = &pen}, kWindow);
  };
  std::mt19937 random(3);
  EXPECT_GT(work(polyline({{0, 0}, {100, 100}}), {.dash = {1e-9}}), limit);
  EXPECT_GT(work(polyline({{-1e9, 0}, {1e9, 0}}), {.dash = {5}}), limit);
  EXPECT_GT(work(scribble(random, 5000, 100), {1e9, Cap::Round, Join::Round}), limit);
  EXPECT_GT(rasterWork({scribble(random, 500'000, 8000)}, {0, 0, 8000, 8000}), limit);
}

TEST(RasterWork, ADenseChartAndAHugeCircleStayFarBelowTheLimit) {
  std::vector<Vec2> points(20'000);
  for (size_t i = 0; i < points.size(); ++i) points[i] = {0.1 * i, 300 + 200 * std::sin(0.1 * i)};
  const Pen pen{.width = 2, .join = Join::Round};
  const PixelRect frame{0, 0, 2000, 600};
  const double allowed = static_cast<double>(Limits{}.maxWork) / 20;
  EXPECT_LT(rasterWork({.path = polyline(points), .pen = &pen}, frame), allowed);
  EXPECT_LT(rasterWork({.path = ellipsePath({-1e12, 0, 1e12, 2e12}), .pen = &pen}, frame), allowed);
}

}  // namespace
}  // namespace offstage
