#include "renderer/path/rasterizer.hpp"

#include <gmock/gmock.h>

#include <numeric>
#include <random>

#include "protocol/base/limits.hpp"
#include "renderer/path/far_figure.hpp"
#include "renderer/path/outline.hpp"
#include "tests/namespaces.hpp"

namespace offstage {
namespace {

using std::numbers::pi;

constexpr PixelRect kWindow{0, 0, 100, 100};

Path polyline(const std::vector<Vec2>& points, bool closed = false) {
  return linePath(points, closed, false);
}

Path scribble(std::mt19937& random, int count, double side, bool closed = false,
              bool spline = false) {
  std::vector<Vec2> points(count);
  for (Vec2& point : points) point = Vec2{1.0 * random(), 1.0 * random()} * (side / 0x1p32);
  return linePath(points, closed, spline);
}

Pen randomPen(std::mt19937& random) {
  Pen pen{2.0 + random() % 8, static_cast<Cap>(random() % 3), static_cast<Join>(random() % 3), 4};
  if (random() % 2 == 0) pen.dash = {17, 9, 5};
  return pen;
}

double inkOf(const Mask& mask) {
  return std::accumulate(mask.bytes.begin(), mask.bytes.end(), 0.0) / 255;
}

double strokeArea(const Path& path, const Pen& pen, const Affine& toDevice = {}) {
  return inkOf(rasterize({.path = path, .toDevice = toDevice, .pen = &pen}, kWindow));
}

TEST(Rasterizer, CoverageIsTheAreaOfEachPixelInAWindowOfAnyWidth) {
  const Mask mask = rasterize({roundedRectPath({10.5, 21, 12, 23}, {})}, {10, 20, 13, 23});
  const auto half = testing::AnyOf(127, 128);
  EXPECT_EQ(mask.size(), (PixelSize{3, 3}));
  EXPECT_THAT(mask.bytes, testing::ElementsAre(0, 0, 0, half, 255, 0, half, 255, 0));
}

TEST(Rasterizer, CurvesEncloseTheirArea) {
  EXPECT_NEAR(inkOf(rasterize({ellipsePath({10, 10, 90, 50})}, kWindow)), pi * 40 * 20, 6);
  EXPECT_NEAR(inkOf(rasterize({roundedRectPath({0, 0, 80, 60}, {20, 20, 20, 20})}, kWindow)),
              80 * 60 - (4 - pi) * 20 * 20, 6);
}

TEST(Rasterizer, FillRulesDifferWhereAPathWindsTwice) {
  for (const double far : {0.0, 1e9}) {
    Path nested = polyline({{-far, 0}, {50, 0}, {50, 50}, {-far, 50}}, true);
    nested.moveTo({10, 10});
    for (const Vec2 point : {Vec2{20, 10}, Vec2{20, 20}, Vec2{10, 20}}) nested.lineTo(point);
    EXPECT_EQ(inkOf(rasterize({nested, {}, FillRule::NonZero}, kWindow)), 2500);
    EXPECT_EQ(inkOf(rasterize({nested, {}, FillRule::EvenOdd}, kWindow)), 2400);
  }
}

TEST(Rasterizer, CapsAndJoinsAddTheirAreaNearAndFar) {
  // Either way, 60 of the line's pixels are in the window, and then it turns down for 30.
  for (const double start : {-20.0, -1e9}) {
    const Path bend = polyline({{start, 20}, {60, 20}, {60, 50}});
    const double bands = 90 * 10 - 25;
    EXPECT_NEAR(strokeArea(bend, {10, Cap::Butt, Join::Miter}), bands + 25, 0.5);
    EXPECT_NEAR(strokeArea(bend, {10, Cap::Butt, Join::Miter, 1.4}), bands + 12.5, 0.5);
    EXPECT_NEAR(strokeArea(bend, {10, Cap::Square, Join::Bevel}), bands + 12.5 + 50, 0.5);
    EXPECT_NEAR(strokeArea(bend, {10, Cap::Round, Join::Round}), bands + pi * 25 * 0.75, 1);
  }
}

TEST(Rasterizer, ThePenIsTransformedWithThePath) {
  const Path line = polyline({{5, 5}, {15, 5}});
  EXPECT_NEAR(strokeArea(line, {2}, Affine::scaling(4, 3)), 40 * 6, 0.5);
  EXPECT_NEAR(strokeArea(line, {2}, Affine::rotation(30) * Affine::scaling(4, 3)), 40 * 6, 1);
  const Path speck = transformed(line, Affine::scaling(1e-9, 1e-9));
  EXPECT_NEAR(strokeArea(speck, {.width = 2e-9, .dash = {1e-9}}, Affine::scaling(4e9, 3e9)), 120,
              1);
}

TEST(Rasterizer, DashesKeepTheirPlaceFromFarAway) {
  const Pen pen{.width = 2, .dash = {30, 20}};
  for (const double start : {0.0, -1e6}) {
    const Mask row = rasterize({.path = polyline({{start, 1}, {200, 1}}), .pen = &pen}, kWindow);
    for (int x = 0; x < 100; ++x) EXPECT_EQ(*row.at(x, 0), x % 50 < 30 ? 255 : 0) << x;
  }
}

TEST(Rasterizer, FineDashesThatCapsCloseAreJoinedAndAgreeWithCairo) {
  const Path bend = polyline({{20, 20}, {70, 30}, {40, 70}});
  const Path enlarged = transformed(bend, Affine::scaling(4, 4));
  for (const Cap cap : {Cap::Round, Cap::Square}) {
    // At four times the size the dashes are not fine.
    const Pen large{.width = 40, .cap = cap, .join = Join::Bevel, .dash = {0.5, 0.25}};
    const Pen pen{.width = 10, .cap = cap, .join = Join::Bevel, .dash = {0.125, 0.0625}};
    EXPECT_NEAR(strokeArea(bend, pen),
                inkOf(rasterize({.path = enlarged, .pen = &large}, {0, 0, 400, 400})) / 16, 3);
    const Pen finest{.width = 10, .cap = cap, .join = Join::Bevel, .dash = {1e-7, 1e-7}};
    EXPECT_LT(rasterWork({.path = bend, .pen = &finest}, kWindow), 1e6);
    EXPECT_NEAR(strokeArea(bend, finest), strokeArea(bend, pen), 3);
  }
}

TEST(Rasterizer, DashesOfNoLengthAreDots) {
  const Pen pen{.width = 10, .cap = Cap::Round, .dash = {0, 20}};
  for (const double start : {-10.0, -100'010.0}) {
    EXPECT_NEAR(strokeArea(polyline({{start, 50}, {105, 50}}), pen), 5 * pi * 25, 6);
  }
}

TEST(Rasterizer, ASubpathOfNoLengthIsADotAtEveryWidth) {
  for (const double width : {2, 4, 6, 20}) {
    for (const Path& dot : {polyline({{50, 50}, {50, 50}}), polyline({{50, 50}}, true)}) {
      EXPECT_NEAR(strokeArea(dot, {width, Cap::Square}), width * width, 0.1) << width;
      EXPECT_NEAR(strokeArea(dot, {width, Cap::Round}), pi * width * width / 4, width / 4) << width;
      EXPECT_EQ(strokeArea(dot, {width, Cap::Butt}), 0) << width;
    }
  }
}

TEST(Rasterizer, HugeGeometryNeitherWrapsNorBends) {
  for (const double far : {1e5, 0x1p24, 1e9, 1e12}) {
    const Path triangle = polyline({{-far, -far}, {far, far}, {-far, far}}, true);
    EXPECT_NEAR(inkOf(rasterize({triangle}, kWindow)), 5000, 5) << far;
    EXPECT_EQ(inkOf(rasterize({ellipsePath({far, far, far + 50, far + 50})}, kWindow)), 0) << far;
    // The top of this circle is y = 50 + (x - 50)² / 2 far.
    const Path circle = ellipsePath({50 - far, 50, 50 + far, 50 + 2 * far});
    EXPECT_NEAR(inkOf(rasterize({circle}, kWindow)), 5000, 10) << far;
    EXPECT_NEAR(strokeArea(circle, {4}), 400, 10) << far;
    EXPECT_EQ(strokeArea(polyline({{10, 0}, {30, 0}}), {far}), 2000) << far;
  }
  EXPECT_EQ(inkOf(rasterize({ellipsePath({-1, -1, 1, 1}), Affine::scaling(1e100, 1e100)}, kWindow)),
            kWindow.area());
}

TEST(Rasterizer, CollapsedAndOverflowingFiguresCoverNothing) {
  const Path disc = ellipsePath({0, 0, 50, 50});
  EXPECT_EQ(strokeArea(disc, {4}, Affine::scaling(1, 0)), 0);
  EXPECT_EQ(strokeArea(disc, {0}), 0);
  EXPECT_EQ(strokeArea(disc, {4}, Affine::scaling(1e308, 1)), 0);
  EXPECT_EQ(strokeArea({}, {4}), 0);
}

TEST(Rasterizer, TheStrokerForHugeFiguresAgreesWithCairo) {
  std::mt19937 random(1);
  for (int round = 0; round < 100; ++round) {
    const Pen pen = randomPen(random);
    const Path path = round % 4 == 0 ? ellipsePath({20, 10, 80, 60.0 + round % 7})
                                     : scribble(random, 4, 100, round % 2 == 0);
    const Figure figure{.path = path, .toDevice = {1, 0.2, -0.1, 0.8, 0, 0}, .pen = &pen};
    const Mask theirs = rasterize(figure, kWindow);
    const Mask ours = rasterize({polygonsWithin(figure, toRect(kWindow))}, kWindow);
    const double apart =
        std::inner_product(ours.bytes.begin(), ours.bytes.end(), theirs.bytes.begin(), 0.0,
                           std::plus(), [](int a, int b) { return std::abs(a - b) / 255.0; });
    EXPECT_LT(apart, 0.05 * inkOf(theirs)) << round;
  }
}

TEST(Rasterizer, ThinStrokesAgreeWithCairoAtEightTimesTheSize) {
  constexpr int kScale = 8;
  std::mt19937 random(4);
  for (int round = 0; round < 40; ++round) {
    Pen pen = randomPen(random);
    pen.width = 0.6 + round % 7 * 0.5;
    const Path path =
        transformed(scribble(random, 6, 60, round % 2 == 0), Affine::translation({-10, -10}));
    const Mask thin = rasterize({.path = path, .pen = &pen}, {0, 0, 40, 40});
    const Mask large =
        rasterize({.path = path, .toDevice = Affine::scaling(kScale, kScale), .pen = &pen},
                  {0, 0, 40 * kScale, 40 * kScale});
    std::vector<double> expected(thin.bytes.size());
    for (int y = 0; y < large.height; ++y) {
      for (int x = 0; x < large.width; ++x) {
        expected[y / kScale * 40 + x / kScale] += *large.at(x, y) / (1.0 * kScale * kScale);
      }
    }
    for (size_t i = 0; i < expected.size(); ++i) {
      ASSERT_NEAR(thin.bytes[i], expected[i], 16) << "round " << round << ", pixel " << i;
    }
  }
}

TEST(Rasterizer, AThinStrokeThatRetracesItselfIsCoveredOnce) {
  const Pen pen{.width = 1, .join = Join::Bevel};
  EXPECT_NEAR(strokeArea(polyline({{10, 10}, {40, 50}, {10, 10}}), pen), 50, 0.5);
}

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
  EXPECT_GT(rasterWork({scribble(random, 200'000, 4)}, {0, 0, 4, 4}), limit);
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
