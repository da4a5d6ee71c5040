#include "renderer/image/ops/resample.hpp"

#include <random>

#include "renderer/image/ops/alpha.hpp"
#include "tests/renderer/image/pictures.hpp"

namespace offstage {
namespace {

using Premultiplied = PremultipliedImage;

// Enlarging, shrinking, and shrinking through boxes, alike and unalike on the two axes.
constexpr auto kTargetSizes =
    std::to_array<PixelSize>({{1, 1}, {7, 5}, {9, 150}, {50, 41}, {119, 119}, {200, 130}});
constexpr Rect kWhole{0, 0, 120, 120};

TEST(Resample, AWholePixelCropAtItsOwnSizeIsACopy) {
  const auto colorAt = [](int x, int y) { return Levels{x * 37 % 200, y * 91 % 200, 0, 200}; };
  EXPECT_EQ(resample(picture<Premultiplied>({20, 20}, colorAt), {3, 5, 10, 9}, {7, 4}),
            picture<Premultiplied>({7, 4}, [&](int x, int y) { return colorAt(x + 3, y + 5); }));
}

TEST(Resample, FlatStaysFlatWhateverSurroundsTheCrop) {
  for (const Levels inside : {Levels{255, 254, 1, 255}, Levels{3, 50, 77, 77}}) {
    const auto image = picture<Premultiplied>({120, 120}, [&](int x, int y) {
      return x >= 10 && x < 111 && y >= 20 && y < 100 ? inside : Levels{0, 0, 200, 200};
    });
    for (const PixelSize size : kTargetSizes) {
      EXPECT_EQ(distanceFromColor(resample(image, {10.3, 20, 110.2, 99.5}, size), inside), 0);
    }
  }
}

TEST(Resample, ACheckerboardGoesFlatGrey) {
  const auto board = picture<Premultiplied>({120, 120}, [](int x, int y) {
    const int level = (x + y) % 2 * 255;
    return Levels{level, level, level, 255};
  });
  for (const int side : {1, 7, 9, 13, 30, 47}) {
    EXPECT_LE(distanceFromColor(resample(board, kWhole, {side, side}), {128, 128, 128, 255}), 5)
        << side;
  }
}

TEST(Resample, ARampKeepsItsPlace) {
  const auto ramp =
      picture<Premultiplied>({250, 250}, [](int x, int y) { return Levels{x, y, 0, 255}; });
  for (const int side : {10, 33, 300}) {
    const Premultiplied result = resample(ramp, {20.5, 10, 240.5, 230}, {side, side});
    for (int i = 3; i < side - 3; ++i) {
      // Pixel n has level n at its centre, n + 0.5.
      const double along = (i + 0.5) * 220 / side - 0.5;
      EXPECT_NEAR(result.at(i, i)[0], 20.5 + along, 1.1) << side;
      EXPECT_NEAR(result.at(i, i)[1], 10 + along, 1.1) << side;
    }
  }
}

TEST(Resample, HiddenColorMakesNoHaloAndColorNeverPassesAlpha) {
  std::mt19937 random(1);
  const Premultiplied image = premultiply(picture({120, 120}, [&](int x, int y) {
    const int green = static_cast<int>(random() % 2 * 255);
    return (x / 15 + y / 15) % 2 == 0 ? Levels{255, 0, 0, 0} : Levels{0, green, 255, 255};
  }));
  for (const PixelSize size : kTargetSizes) {
    const Premultiplied result = resample(image, kWhole, size);
    EXPECT_TRUE(result == picture<Premultiplied>(size, [&](int x, int y) {
                  const auto [red, green, blue, alpha] = levelsAt(result, x, y);
                  return Levels{0, std::min(green, alpha), alpha, alpha};
                }));
  }
}

}  // namespace
}  // namespace offstage
