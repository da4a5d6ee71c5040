#include "renderer/record/coverage_mask.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "tests/harness/rendering.hpp"
#include "tests/renderer/path/figures.hpp"

namespace offstage {
namespace {

// Fails if a pixel is in two parts, where it would be painted twice.
Mask assembled(const CoverageMask& coverage, const PixelRect& window) {
  Mask mask(sizeOf(window));
  std::vector<bool> painted(mask.bytes.size());
  const auto paint = [&](const PixelRect& bounds, const auto& coverageAt) {
    ASSERT_TRUE(window.contains(bounds));
    for (int y = 0; y < bounds.height(); ++y) {
      for (int x = 0; x < bounds.width(); ++x) {
        const int i = (bounds.top + y - window.top) * mask.width + bounds.left + x - window.left;
        if (painted[i]) FAIL() << "pixel " << i << " is in two parts";
        painted[i] = true;
        mask.bytes[i] = coverageAt(x, y);
      }
    }
  };
  for (const MaskPiece& piece : coverage.pieces) {
    EXPECT_TRUE(coverage.pixels.bounds().contains(
        PixelRect::fromSize(piece.x, piece.y, piece.bounds.width(), piece.bounds.height())));
    paint(piece.bounds,
          [&](int x, int y) { return *coverage.pixels.at(piece.x + x, piece.y + y); });
  }
  for (const PixelRect& solid : coverage.solid) paint(solid, [](int, int) { return 255; });
  return mask;
}

TEST(SparseStrips, HoldEachPixelOfTheFigureOnce) {
  std::mt19937 random(1);
  CoverageMaker maker;
  for (int round = 0; round < 60; ++round) {
    const int side = round % 20 == 0 ? 1100 : 20 + round * 5;
    const Pen pen = randomPen(random);
    const Path path = scribble(random, 3 + round % 9, 1.3 * side, true, round % 3 == 0);
    const Figure figure{path, Affine::translation({-0.2 * side, -0.2 * side}), FillRule::NonZero,
                        round % 2 == 0 ? nullptr : &pen};
    const auto window =
        PixelRect::fromSize(round % 7 - 5, round % 5 - 3, side, std::min(side, 250));
    const Mask strips = assembled(maker.make(figure, window), window);
    const Mask whole = rasterize(figure, window);
    // The windows differ by a few pixels, so a crossing may be rounded to the next sample.
    EXPECT_TRUE(std::ranges::equal(strips.bytes, whole.bytes, [](int a, int b) {
      return std::abs(a - b) <= 2;
    })) << round;
  }
}

TEST(SparseStrips, KeepPixelsOnlyAlongTheEdges) {
  const PixelRect window{0, 0, 2000, 2000};
  const CoverageMask disc = CoverageMaker().make({ellipsePath(toRect(window))}, window);
  EXPECT_LT(disc.pixels.byteSize(), window.area() / 25);
  EXPECT_LE(disc.pieces.size() + disc.solid.size(), 4 * 2000 / kStripHeight);

  const Pen pen{2};
  const Path diagonal = polyline({{0, 0}, {2000, 2000}});
  const CoverageMask line = CoverageMaker().make({.path = diagonal, .pen = &pen}, window);
  EXPECT_LT(line.pixels.byteSize(), window.area() / 50);
  EXPECT_TRUE(line.solid.empty());
}

TEST(SparseStrips, AnUprightInteriorIsOneSpanAndAnUprightLineOnePiece) {
  const CoverageMask box =
      CoverageMaker().make({roundedRectPath({-9, -9, 900, 900}, {})}, {0, 0, 501, 403});
  EXPECT_EQ(box.solid, (std::vector<PixelRect>{{0, 0, 501, 403}}));
  EXPECT_TRUE(box.pieces.empty());
  const CoverageMask line =
      CoverageMaker().make({roundedRectPath({8.5, 0, 9.5, 900}, {})}, {0, 0, 100, 900});
  EXPECT_EQ(line.pieces.size(), 1);
}

TEST(SparseStrips, AreDrawnAsTheyWereRasterisedInFramesOfAnyHeight) {
  const std::string data = "M-9 20C300 -90 260 240 90 190S40 60 250 150.5L30 260Z";
  for (int height = 200; height < 204; ++height) {
    const StraightImage image =
        renderList({230, height}, fmt::format(R"({{"type":"path","d":"{}","fill":"white"}})", data))
            .image;
    const Mask expected = rasterize({parsePathData(data)}, image.bounds());
    for (size_t i = 0; i < expected.bytes.size(); ++i) {
      ASSERT_NEAR(image.bytes[4 * i + 3], expected.bytes[i], 1) << height << ", pixel " << i;
    }
  }
}

// Discs that each overlap the one before. Some have a gradient, and some a clip between pixels.
std::string chainOfDiscs(std::string_view batching, int radius, bool varied = false) {
  std::string list;
  for (int i = 0; i < 24; ++i) {
    const std::string fill = varied && i >= 4 && i < 12
                                 ? "linear-gradient(red, #00f8)"
                                 : fmt::format("#{:06x}{}", i * 0x0a3b17, i % 3 == 0 ? "ff" : "77");
    if (varied && i == 18) list += R"({"type":"pushClip","y":0.5,"width":390.25,"height":380},)";
    const int column = i / 6 % 2 == 0 ? i % 6 : 5 - i % 6;
    list += fmt::format(R"({{"type":"path","d":"M{0} {1}a{2} {2} 0 1 0 .1 0z","fill":"{3}"}},)",
                        70 + 52 * column, 120 + 52 * (i / 6) - radius, radius, fill);
  }
  list += varied ? R"({"type":"popClip"})" : R"({"type":"rect","width":1,"height":1,"fill":"red"})";
  return fmt::format(R"({{"width":400,"height":400,"batching":"{}","draw":[{}]}})", batching, list);
}

TEST(SparseStrips, FiguresThatTouchShareADrawCall) {
  for (const bool varied : {false, true}) {
    const RenderedFrame merged = render(chainOfDiscs("reorder", 52, varied));
    const RenderedFrame apart = render(chainOfDiscs("off", 52, varied));
    EXPECT_GT(apart.stats.drawCalls, 40);
    EXPECT_LE(merged.stats.drawCalls, 3);
    EXPECT_EQ(merged.image, apart.image);
  }
}

TEST(SparseStrips, SpansThatPileUpStayPlain) {
  EXPECT_GT(render(chainOfDiscs("reorder", 140)).stats.drawCalls, 20);
}

TEST(MaskCache, OfVeryManySmallFiguresKeepsThoseThatComeAgain) {
  std::string list;
  for (int i = 0; i < 400; ++i) {
    list += fmt::format(R"({}{{"type":"path","d":"M{} 0l{} 9h-30z","fill":"#0004"}})",
                        i > 0 ? "," : "", i, 0.01 * i);
  }
  const std::string document = fmt::format(R"({{"width":420,"height":9,"draw":[{}]}})", list);
  Renderer renderer(testedDevice(false), Limits());
  Files files;
  const StraightImage first = renderWith(renderer, document, files).image;
  const auto hitsOfNext = [&] {
    const auto before = renderer.cacheCounts().masks.hits;
    EXPECT_EQ(renderWith(renderer, document, files).image, first);
    return renderer.cacheCounts().masks.hits - before;
  };
  EXPECT_LT(hitsOfNext(), 200);
  EXPECT_GT(hitsOfNext(), 390);
}

}  // namespace
}  // namespace offstage
