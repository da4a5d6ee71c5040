#include "renderer/path/outline.hpp"

#include <gmock/gmock.h>

#include "tests/namespaces.hpp"

namespace offstage {
namespace {

TEST(Outline, OverlappingRadiiShrinkByOneFactor) {
  // The left side is 50 long and has to hold 80 + 20.
  EXPECT_EQ(fitRadii({80, 10, 0, 20}, {200, 50}), (Radii{40, 5, 0, 10}));
  EXPECT_EQ(fitRadii({1, 2, 3, 4}, {200, 50}), (Radii{1, 2, 3, 4}));
  EXPECT_NEAR(fitRadii({1e308, 1e308, 1e308, 1e308}, {200, 50})[0], 25, 1e-6);
}

TEST(Outline, ShapesStartWhereSvgStartsAndRunClockwise) {
  const Path rect = roundedRectPath({10, 20, 110, 70}, {5, 8, 0, 0});
  EXPECT_EQ(rect.points[0], (Vec2{15, 20}));
  EXPECT_EQ(rect.points[1], (Vec2{102, 20}));
  const Path ellipse = ellipsePath({0, 0, 40, 20});
  EXPECT_EQ(ellipse.points[0], (Vec2{40, 10}));
  EXPECT_GT(ellipse.points[1].y, 10);
  EXPECT_EQ(tightBounds(ellipse), (Rect{0, 0, 40, 20}));
}

TEST(Outline, SplinePassesThroughItsPointsAlongTheirNeighbours) {
  const std::vector<Vec2> points{{0, 0}, {6, 12}, {12, 0}};
  EXPECT_EQ(linePath(points, false, true).points,
            (std::vector<Vec2>{{0, 0}, {1, 2}, {4, 12}, {6, 12}, {8, 12}, {11, 2}, {12, 0}}));
  const Path loop = linePath(points, true, true);
  EXPECT_EQ(loop.points.size(), 10);
  EXPECT_EQ(loop.points.back(), points.front());
  EXPECT_TRUE(linePath({}, true, true).verbs.empty());
}

TEST(Outline, BoundsFollowTheCurveAndNotItsControlPoints) {
  Path arch;
  arch.moveTo({0, 0});
  arch.cubicTo({0, 100}, {50, 100}, {50, 0});
  EXPECT_EQ(tightBounds(arch), (Rect{0, 0, 50, 75}));
  EXPECT_EQ(tightBounds(transformed(arch, Affine::rotation(90))), (Rect{-75, 0, 0, 50}));
  EXPECT_EQ(tightBounds(Path{}), Rect{});
}

}  // namespace
}  // namespace offstage
