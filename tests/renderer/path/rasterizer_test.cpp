#include "renderer/path/rasterizer.hpp"

#include <gmock/gmock.h>

#include "tests/renderer/path/figures.hpp"

namespace offstage {
namespace {

using std::numbers::pi;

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

TEST(Rasterizer, FineDashesThatCapsCloseAreJoined) {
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

// The counts are on either side of where a narrow winding number wraps round to zero.
TEST(Rasterizer, CopiesOfAShapeCoverItOnceOrByTheirParity) {
  const PixelRect window{0, 0, 6, 3};
  for (const double left : {1.3, -5.0}) {
    const Path once = polyline({{left, 0.2}, {4.6, 0.7}, {left, 2.9}}, true);
    const Mask expected = rasterize({once}, window);
    for (const int copies : {2, 3, 255, 256, 257, 65'536}) {
      Path path;
      for (int i = 0; i < copies; ++i) {
        path.verbs.insert(path.verbs.end(), once.verbs.begin(), once.verbs.end());
        path.points.insert(path.points.end(), once.points.begin(), once.points.end());
      }
      EXPECT_EQ(rasterize({path}, window), expected) << copies;
      EXPECT_EQ(rasterize({path, {}, FillRule::EvenOdd}, window),
                copies % 2 == 1 ? expected : Mask(sizeOf(window)))
          << copies;
    }
  }
}

TEST(Rasterizer, SubpathsThatAbutLeaveNoSeamWhicheverWayTheyRun) {
  Path path = polyline({{0, 0}, {33.3, 0}, {61.7, 100}, {0, 100}}, true);
  path.moveTo({33.3, 0});
  for (const Vec2 point : {Vec2{61.7, 100}, Vec2{100, 100}, Vec2{100, 0}}) path.lineTo(point);
  EXPECT_EQ(inkOf(rasterize({path}, kWindow)), kWindow.area());
}

TEST(Rasterizer, AnUprightEdgeHasEveryLevel) {
  for (int level = 0; level <= 256; ++level) {
    const Mask mask = rasterize({roundedRectPath({-1, 0, level / 256.0, 2}, {})}, {0, 0, 1, 2});
    EXPECT_NEAR(mask.bytes[0], level * 255.0 / 256, 0.5);
  }
}

// In a window so wide that its columns are not crowded, upright edges are scanned like any others.
TEST(Rasterizer, TheSumOfUprightEdgesAgreesWithScanningEach) {
  std::mt19937 random(6);
  for (int round = 0; round < 12; ++round) {
    std::vector<Vec2> points(1500);
    for (size_t i = 0; i < points.size(); ++i) {
      points[i] = {(i - 20.0) * (round < 6 ? 0.02 : 0.1), random() / 0x1p32 * 140 - 10};
    }
    const Pen pen{round % 3 == 1 ? 0.02 : 1.5};
    const Path path = polyline(points);
    const Figure figure{
        path, {}, static_cast<FillRule>(round % 2), round % 3 == 0 ? nullptr : &pen};
    const Mask summed = rasterize(figure, {0, 0, round < 6 ? 25 : 135, 121});
    const Mask scanned = rasterize(figure, {0, 0, 1000, 121});
    int largest = 0;
    double total = 0;
    for (int y = 0; y < summed.height; ++y) {
      for (int x = 0; x < summed.width; ++x) {
        const int apart = std::abs(*summed.at(x, y) - *scanned.at(x, y));
        largest = std::max(largest, apart);
        total += apart;
      }
    }
    // Where 60 edges hatch each pixel, moving them by 1/256 px changes a few samples either way.
    const bool hatched = round % 3 != 2;
    EXPECT_LE(largest, hatched ? 16 : 4) << round;
    EXPECT_LT(total / summed.size().area(), hatched ? 3 : 0.1) << round;
  }
}

TEST(Rasterizer, AWindowShowsTheSamePixelsWhereverItsSlabsFall) {
  std::mt19937 random(7);
  for (int round = 0; round < 20; ++round) {
    const Pen pen = randomPen(random);
    const Path path = scribble(random, 30, 900, true, round % 3 == 0);
    const Figure figure{path, Affine::scaling(1, round % 4 == 0 ? 0.004 : 0.05), FillRule::NonZero,
                        round % 2 == 0 ? nullptr : &pen};
    const Mask wide = rasterize(figure, {0, 0, 900, 45});
    const PixelRect window = PixelRect::fromSize(130 + 23 * round, 1, 200, 40);
    const Mask part = rasterize(figure, window);
    for (int y = 0; y < part.height; ++y) {
      for (int x = 0; x < part.width; ++x) {
        ASSERT_NEAR(*part.at(x, y), *wide.at(window.left + x, window.top + y), 2) << round;
      }
    }
  }
}

TEST(Rasterizer, AnEdgeStaysStraightDownTheTallestWindow) {
  const Mask mask =
      rasterize({polyline({{0, 0}, {3, 0}, {4, 16'384}, {0, 16'384}})}, {0, 0, 4, 16'384});
  for (int y = 0; y < mask.height; ++y) ASSERT_NEAR(*mask.at(3, y), y * 255.0 / 16'384, 2) << y;
}

TEST(Rasterizer, OneThatIsUsedAgainGivesWhatANewOneDoes) {
  std::mt19937 random(5);
  Rasterizer used;
  for (int round = 0; round < 200; ++round) {
    const Pen pen = randomPen(random);
    const Path path = scribble(random, round % 20 == 0 ? 900 : 6, 200, true, round % 3 == 1);
    const Figure figure{path, {}, FillRule::NonZero, round % 2 == 0 ? nullptr : &pen};
    const auto window = PixelRect::fromSize(round % 50, round % 31, 1 + round, 1 + round * 7 % 90);
    ASSERT_EQ(used.rasterize(figure, window), rasterize(figure, window)) << round;
  }
}

TEST(Rasterizer, AThinStrokeThatRetracesItselfIsCoveredOnce) {
  const Pen pen{.width = 1, .join = Join::Bevel};
  EXPECT_NEAR(strokeArea(polyline({{10, 10}, {40, 50}, {10, 10}}), pen), 50, 0.5);
}

}  // namespace
}  // namespace offstage
