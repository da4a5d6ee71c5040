#include <gtest/gtest.h>

#include "renderer/path/polygons.hpp"
#include "tests/renderer/path/figures.hpp"

namespace offstage {
namespace {

struct Scanned {
  Mask mask;
  bool byBlocks = false;
};

// Scans by blocks with no way back to bands.
Scanned scanByBlocks(const BlockScanner& scanner, const Figure& figure, const PixelRect& window) {
  ChainTable table;
  table.reset(window);
  TraceBuffers buffers;
  tracePolygons(figure, toRect(window), buffers,
                [&](std::span<const Vec2> corners) { table.addPolygon(corners); });
  BlockScan scan;
  BlockCoverage coverage;
  coverage.reset(sizeOf(window));
  if (!table.isComplete() || !scanner.scan(table, figure.fillRule, scan, coverage)) return {};
  Scanned scanned{.byBlocks = true};
  coverage.paint({0, 0, window.width(), window.height()}, scanned.mask);
  return scanned;
}

Mask scanByBands(const Figure& figure, const PixelRect& window) {
  return Rasterizer(BlockScanner{}).rasterize(figure, window);
}

// The two round a crossing differently, so a sample that lies on an edge may go either way.
void expectAllAgree(const Figure& figure, const PixelRect& window, int levels = 2) {
  const Scanned first = scanByBlocks(usableBlockScanners().front(), figure, window);
  ASSERT_TRUE(first.byBlocks);
  for (const BlockScanner& scanner : usableBlockScanners().subspan(1)) {
    EXPECT_EQ(scanByBlocks(scanner, figure, window).mask, first.mask) << scanner.name;
  }
  EXPECT_LE(largestDifference(first.mask, scanByBands(figure, window)), levels);
}

TEST(Scanners, AgreeOnFillsAndStrokesThatPassTheWindow) {
  std::mt19937 random(1);
  for (int round = 0; round < 120; ++round) {
    SCOPED_TRACE(round);
    const Pen pen = randomPen(random);
    const Path path = scribble(random, 3 + round % 12, 40 + 3 * round, true, round % 3 == 0);
    const bool stroked = round % 2 == 0;
    const Figure figure{path, Affine::scaling(1, round % 5 == 0 ? 0.02 : 0.4),
                        round % 4 == 1 ? FillRule::EvenOdd : FillRule::NonZero,
                        stroked ? &pen : nullptr};
    expectAllAgree(
        figure, PixelRect::fromSize(round % 23, round % 7 - 2, 1 + round * 5 / 2, 1 + round % 61));
  }
}

// From a few chains in each block, which are sorted, to crowds, which are counted.
TEST(Scanners, AgreeHoweverManyChainsShareABlock) {
  std::mt19937 random(2);
  for (const int corners : {5, 9, 20, 50, 120, 400}) {
    SCOPED_TRACE(corners);
    const Path path = scribble(random, corners, 11, true);
    for (const FillRule rule : {FillRule::NonZero, FillRule::EvenOdd}) {
      expectAllAgree({path, {}, rule}, {0, 0, 12, 12}, corners > 100 ? 6 : 3);
    }
  }
}

TEST(Scanners, AgreeOnLongSidesAndOnFarOnesBesideTheWindow) {
  expectAllAgree({polyline({{1, 900.3}, {9.7, -50}, {30.2, 700}}, true)}, {0, 0, 32, 800}, 3);
  expectAllAgree({polyline({{-5e6, 3.3}, {-4e6, 20.6}, {7e6, 20.6}, {8e6, 3.3}}, true)},
                 {0, 0, 30, 30});
  expectAllAgree({polyline({{-8000, -300}, {8000, 400}, {4090.5, 2}}, true)}, {0, 0, 4092, 30}, 3);
}

TEST(Scanners, WhatBlocksCannotHoldGoesToBands) {
  std::mt19937 random(3);
  const std::array<std::pair<Path, PixelRect>, 3> cases{{
      {polyline({{0, 0.2}, {1500, 2.9}, {0, 3.5}}, true), {0, 0, 1500, 4}},  // All but level.
      {polyline({{-1e5, -1e5}, {1e5, 1e5}, {-1e5, 1e5}}, true), {0, 0, 40, 40}},
      {scribble(random, 3000, 20, true), {0, 0, 20, 20}},
  }};
  for (const auto& [path, window] : cases) {
    EXPECT_FALSE(scanByBlocks(usableBlockScanners().front(), {path}, window).byBlocks);
    const Mask mask = rasterize({path}, window);
    EXPECT_GT(inkOf(mask), 100);
    EXPECT_EQ(mask, scanByBands({path}, window));
  }
}

TEST(Scanners, AWindowTooLargeForBlocksShowsTheSameFigure) {
  for (const int width : {4092, 4093, 4096, 5000}) {
    const Path box = roundedRectPath({-3, 1, width - 0.5, 3}, {});
    EXPECT_NEAR(inkOf(rasterize({box}, {0, 0, width, 4})), 2 * width - 1, 0.01) << width;
  }
  EXPECT_EQ(inkOf(rasterize({roundedRectPath({0, 9, 1, 1e6}, {})}, {0, 0, 1, 300'000})), 299'991);
}

}  // namespace
}  // namespace offstage
