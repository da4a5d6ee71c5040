#include "renderer/image/ops/row_collector.hpp"

#include "renderer/image/ops/copy_area.hpp"
#include "tests/renderer/image/pictures.hpp"

namespace offstage {
namespace {

TEST(RowCollector, GivesOpaqueBoxesTheSameMeansBesideOthers) {
  const StraightImage opaque = grainyWaves({35, 19});
  StraightImage mixed = opaque;
  for (int y = 1; y < 19; y += 2) mixed.at(0, y)[3] = 7;
  for (const int shrink : {2, 4, 8}) {
    const PixelRect area{0, 0, 34 / shrink + 1, 18 / shrink + 1};
    const auto rightOf = [&](const StraightImage& image) {
      RowCollector rows(image.size(), shrink, area);
      for (int y = 0; y < image.height; ++y) rows.add(y, image.row(y));
      return copyOfArea(rows.take(), {1, 0, area.right, area.bottom});
    };
    EXPECT_EQ(rightOf(opaque), rightOf(mixed)) << shrink;
  }
}

TEST(RowCollector, AveragesBoxesByAlpha) {
  const StraightImage image = picture({5, 3}, [](int x, int y) {
    return x < 2 ? Levels{40 * y, 0, 0, 0} : Levels{10 * x, 100 * y, 0, x == 2 ? 50 : 150};
  });
  RowCollector part(image.size(), 2, {0, 0, 3, 2});
  for (int y = 0; y < image.height; ++y) part.add(y, image.row(y));
  EXPECT_THAT(part.take().bytes,
              testing::ElementsAreArray({20, 0, 0, 0, 28, 50,  0, 100, 40, 50,  0, 150,  //
                                         80, 0, 0, 0, 28, 200, 0, 100, 40, 200, 0, 150}));
}

}  // namespace
}  // namespace offstage
