#include "renderer/compare/comparison.hpp"

#include <gmock/gmock.h>

#include <random>

#include "renderer/compare/diff_picture.hpp"
#include "renderer/compare/regions.hpp"
#include "tests/renderer/pixel_checks.hpp"

namespace offstage {
namespace {

StraightImage inked(PixelSize size, const std::vector<PixelRect>& rects = {}) {
  return imageOf(size, [&](int x, int y) {
    const auto covers = [&](const PixelRect& rect) { return rect.contains({x, y, x + 1, y + 1}); };
    return std::ranges::any_of(rects, covers) ? kOpaqueBlack : kOpaqueWhite;
  });
}

Comparison comparePixels(Rgba expected, Rgba actual, const Tolerances& tolerances = {}) {
  return compareImages(flatImage({1, 1}, expected), flatImage({1, 1}, actual), tolerances);
}

std::vector<PixelRect> regionsOfInk(const std::vector<PixelRect>& rects) {
  std::vector<PixelRect> bounds;
  for (const Region& region :
       findRegions(compareImages(inked({90, 70}), inked({90, 70}, rects), {}))) {
    bounds.push_back(region.bounds);
  }
  return bounds;
}

TEST(Comparison, SeesOneLevelOfAlphaButNoColourUnderNone) {
  EXPECT_FALSE(comparePixels(kOpaqueWhite, {255, 255, 255, 254}).match);
  EXPECT_FALSE(comparePixels({9, 9, 9, 1}, {8, 9, 9, 1}).match);
  EXPECT_EQ(comparePixels({255, 0, 0, 0}, {0, 0, 0, 0}).maxDelta, 0);
}

TEST(Comparison, AgreesWithAPixelByPixelCount) {
  for (unsigned seed = 0; seed < 200; ++seed) {
    std::mt19937 random(seed);
    const auto below = [&](int end) { return static_cast<int>(random() % end); };
    const auto noise = [&](int, int) { return Rgba{below(6), 250 + below(6), below(3), below(4)}; };
    const PixelSize size{1 + below(70), 1 + below(6)};
    const StraightImage expected = imageOf(size, noise);
    const StraightImage actual = imageOf(seed % 4 ? size : PixelSize{1 + below(70), 3}, noise);
    Tolerances tolerances{.tolerance = below(5), .maxPixels = below(100)};
    for (int i = below(4); i > 0; --i) {
      tolerances.ignore.push_back(PixelRect::fromSize(below(80) - 9, below(8) - 2, below(30), 3));
    }

    int64_t count = 0;
    int largest = 0;
    for (int y = 0; y < 6; ++y) {
      for (int x = 0; x < 70; ++x) {
        const auto covers = [&](const PixelRect& rect) {
          return rect.contains({x, y, x + 1, y + 1});
        };
        if (std::ranges::any_of(tolerances.ignore, covers)) continue;
        const int holders = covers({0, 0, expected.width, expected.height}) +
                            covers({0, 0, actual.width, actual.height});
        count += holders == 1;
        if (holders < 2) continue;
        const Rgba first = pixelAt(expected, x, y);
        const Rgba second = pixelAt(actual, x, y);
        const int delta = first.a + second.a == 0 ? 0 : distance(first, second);
        count += delta > tolerances.tolerance;
        largest = std::max(largest, delta);
      }
    }
    SCOPED_TRACE(seed);
    const Comparison found = compareImages(expected, actual, tolerances);
    EXPECT_EQ(found.differentPixels, count);
    EXPECT_EQ(found.maxDelta, largest);
    EXPECT_EQ(found.match, expected.size() == actual.size() && count <= tolerances.maxPixels);
    for (const Region& region : findRegions(found)) count -= region.pixels;
    EXPECT_EQ(count, 0);
  }
}

// 0.5053 * 26^2 is under 35215 * 0.1^2, and 0.5053 * 27^2 is over.
TEST(Comparison, PixelmatchPassesAGreyShiftOf26AtItsDefaultThreshold) {
  EXPECT_TRUE(comparePixels(kOpaqueBlack, {26, 26, 26, 255}, {.pixelmatch = 0.1}).match);
  EXPECT_FALSE(comparePixels(kOpaqueBlack, {27, 27, 27, 255}, {.pixelmatch = 0.1}).match);
}

TEST(Regions, AGapOfEightPixelsPartsThemWhereverItFalls) {
  for (int x = 0; x < 8; ++x) {
    const PixelRect wide{x, 3, x + 20, 9};
    const PixelRect far{x + 28, 3, x + 30, 9};
    EXPECT_THAT(regionsOfInk({far, wide}), testing::ElementsAre(wide, far));
    EXPECT_THAT(regionsOfInk({far.moved(-1, 0), wide}),
                testing::ElementsAre(PixelRect{x, 3, x + 29, 9}));
  }
}

TEST(Regions, OneMayLieInsideAnother) {
  const PixelRect dot{44, 34, 45, 35};
  EXPECT_THAT(regionsOfInk({{0, 0, 90, 1}, {0, 0, 1, 70}, {89, 0, 90, 70}, dot}),
              testing::ElementsAre(PixelRect{0, 0, 90, 70}, dot));
}

TEST(DiffPicture, ShowsEachKindOfPixel) {
  const StraightImage expected = inked({4, 2}, {{2, 0, 3, 1}});
  StraightImage actual = inked({5, 1}, {{0, 0, 1, 1}, {2, 0, 3, 1}});
  *actual.at(1, 0) = 254;
  const Tolerances tolerances{.tolerance = 1, .ignore = {{3, 0, 4, 1}}};
  const StraightImage picture =
      diffPicture(expected, actual, compareImages(expected, actual, tolerances));
  ASSERT_EQ(picture.size(), (PixelSize{5, 2}));
  EXPECT_EQ(pixelAt(picture, 0, 0), kRed);
  EXPECT_EQ(pixelAt(picture, 1, 0), (Rgba{255, 214, 0, 255}));
  EXPECT_EQ(pixelAt(picture, 2, 0), (Rgba{192, 192, 192, 255}));
  EXPECT_EQ(pixelAt(picture, 3, 0), (Rgba{200, 222, 255, 255}));
  EXPECT_EQ(pixelAt(picture, 4, 0), (Rgba{130, 230, 150, 255}));
  EXPECT_EQ(pixelAt(picture, 0, 1), (Rgba{220, 160, 255, 255}));
  EXPECT_EQ(pixelAt(picture, 4, 1), Rgba{});
}

TEST(Ssim, SeesAlphaOnBlackAndWhiteAndTakesAnySize) {
  const auto ssimOf = [](PixelSize size, Rgba one, Rgba other) {
    return compareImages(flatImage(size, one), flatImage(size, other), {.ssim = 0.9})
        .worst.value()
        .ssim;
  };
  // Of two flat pictures, only the term of their means is left.
  const auto ofMeans = [](double x, double y) {
    return (2 * x * y + 6.5025) / (x * x + y * y + 6.5025);
  };
  for (const PixelSize size : {PixelSize{1, 1}, PixelSize{3, 200}, PixelSize{65, 12}}) {
    EXPECT_NEAR(ssimOf(size, {90, 90, 90, 255}, {60, 60, 60, 255}), ofMeans(90, 60), 1e-9);
    EXPECT_NEAR(ssimOf(size, {255, 255, 255, 255}, {255, 255, 255, 0}), ofMeans(255, 0), 1e-9);
    EXPECT_NEAR(ssimOf(size, {0, 0, 0, 255}, {0, 0, 0, 0}), ofMeans(255, 0), 1e-9);
    EXPECT_EQ(ssimOf(size, {9, 9, 9, 0}, {200, 0, 0, 0}), 1);
  }
  EXPECT_FALSE(compareImages(StraightImage({2, 2}), StraightImage({2, 3}), {.ssim = 0}).match);
}

}  // namespace
}  // namespace offstage
