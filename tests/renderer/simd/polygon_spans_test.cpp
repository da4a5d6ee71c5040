#include "renderer/simd/polygon_spans.hpp"

#include <gmock/gmock.h>

#include <random>

#include "tests/namespaces.hpp"

namespace offstage {
namespace {

constexpr PixelRect kArea{0, 0, 12, 12};

void addCover(std::initializer_list<Point> polygon, std::vector<int>& counts) {
  std::vector<RowSpan> spans;
  findSpans(polygon, kArea, spans);
  for (int y = 0; y < kArea.bottom; ++y) {
    for (int x = spans[y].left; x < spans[y].right; ++x) ++counts.at(y * kArea.right + x);
  }
}

// On a grid of half pixels, many edges and corners fall exactly on centres.
TEST(PolygonSpans, NeighboursShareNoPixelAndLeaveNoGap) {
  std::mt19937 random(1);
  for (int round = 0; round < 300; ++round) {
    const auto place = [&] { return static_cast<float>(random() % 25) / 2; };
    const Point middle{place(), place()};
    const std::array<Point, 4> corners{{{-1.5, -1.5}, {13.5, -1.5}, {13.5, 13.5}, {-1.5, 13.5}}};
    std::vector<int> counts(kArea.area());
    for (int i = 0; i < 4; ++i) addCover({middle, corners[i], corners[(i + 1) % 4]}, counts);
    ASSERT_THAT(counts, testing::Each(1)) << middle.x << ", " << middle.y;
  }
}

TEST(PolygonSpans, HoldThePixelsWhoseCentresAreInside) {
  std::vector<RowSpan> spans;
  findSpans(std::array<Point, 3>{{{1, 1}, {5.2F, 1}, {1, 5.2F}}}, kArea, spans);
  for (int y = 0; y < kArea.bottom; ++y) {
    const int width = std::max(0, spans[y].right - spans[y].left);
    EXPECT_EQ(width, y >= 1 && y <= 4 ? 5 - y : 0) << y;
    EXPECT_TRUE(width == 0 || spans[y].left == 1) << y;
  }
}

}  // namespace
}  // namespace offstage
