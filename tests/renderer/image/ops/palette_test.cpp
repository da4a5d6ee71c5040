#include "renderer/image/palette/palette.hpp"

#include <random>
#include <set>

#include "renderer/image/output/encode.hpp"
#include "tests/renderer/image/apng_player.hpp"
#include "tests/renderer/image/pictures.hpp"

namespace offstage {
namespace {

StraightImage throughPalette(const StraightImage& image, int colors) {
  return readWithLibpng(encodeImage(image, {.colors = colors}));
}

size_t countColors(const StraightImage& image) {
  std::set<Levels> colors;
  for (int i = 0; i < image.size().area(); ++i) colors.insert(levelsAt(image, i, 0));
  return colors.size();
}

TEST(Palette, KeepsEveryColorIfThereIsRoomAndUsesTheFewestBits) {
  constexpr size_t kDepthOffset = 24;
  for (const auto& [count, depth] : {std::pair(1, 1), {2, 1}, {3, 2}, {16, 4}, {17, 8}, {256, 8}}) {
    const StraightImage image = picture({301, 3}, [&, colors = count](int x, int y) {
      const int i = (x + y) % colors;
      return Levels{i, i * 37 % 256, 200, i % 3 == 1 ? 1 + i % 7 : 255};
    });
    const std::string file = encodeImage(image, {.colors = std::max(count, 2)});
    EXPECT_TRUE(readWithLibpng(file) == image) << count;
    EXPECT_EQ(file[kDepthOffset], depth);
    EXPECT_EQ(file[kDepthOffset + 1], PNG_COLOR_TYPE_PALETTE);
  }
}

TEST(Palette, OnePixelInALargeImageKeepsItsColor) {
  StraightImage image = flatPicture({900, 700}, {255, 255, 255, 255});
  image.at(450, 350)[1] = 0;
  EXPECT_TRUE(throughPalette(image, 2) == image);
}

TEST(Palette, TransparentOpaqueAndFlatAreasStaySo) {
  std::mt19937 random(1);
  const auto level = [&] { return static_cast<int>(random() % 256); };
  constexpr Levels kFlat{67, 56, 202, 255};
  const StraightImage image = picture({80, 60}, [&](int x, int) {
    return std::array{Levels{}, Levels{level(), level(), level(), level()}, kFlat,
                      Levels{level(), level(), level(), 255}}[x / 20];
  });
  for (const int colors : {2, 3, 16, 256}) {
    const StraightImage result = throughPalette(image, colors);
    EXPECT_LE(countColors(result), colors);
    for (int y = 0; y < image.height; ++y) {
      for (int x = 0; x < 20; ++x) {
        ASSERT_EQ(levelsAt(result, x, y), Levels{}) << colors;
        ASSERT_EQ(levelsAt(result, 60 + x, y)[3], 255) << colors;
        ASSERT_TRUE(colors < 16 || levelsAt(result, 40 + x, y) == kFlat) << colors;
      }
    }
  }
}

TEST(Palette, AGradientIsSpreadEvenlyAndDithered) {
  const StraightImage ramp = picture({256, 64}, [](int x, int) { return Levels{x, x, x, 255}; });
  const StraightImage result = throughPalette(ramp, 16);
  // Sixteen even steps are 16 levels apart. Undithered, two columns would be up to 7 off.
  EXPECT_LE(distance(result, ramp), 16);
  for (int x = 16; x < 240; ++x) {
    int sum = 0;
    for (int y = 0; y < 64; ++y) sum += *result.at(x, y) + *result.at(x + 1, y);
    EXPECT_NEAR(sum / 128.0, x + 0.5, 3.5);
  }
}

TEST(Palette, TheQuickSearchFindsTheNearestFromAnyGuess) {
  std::mt19937 random(2);
  const auto color = [&] { return std::bit_cast<Rgba8>(static_cast<uint32_t>(random())); };
  std::vector<Rgba8> colors(100);
  std::ranges::generate(colors, color);
  const Palette palette(colors);
  for (int i = 0; i < 300; ++i) {
    const PerceptualColor shade = toPerceptual(color());
    const auto away = [&](Rgba8 entry) { return squaredDistance(shade, toPerceptual(entry)); };
    EXPECT_EQ(palette.colors()[palette.nearest(shade, false, i % 100)],
              std::ranges::min(colors, {}, away));
  }
}

TEST(Palette, AnAnimationSharesOneThatHasItsLaterColors) {
  std::vector<StraightImage> frames(3, flatPicture({9, 5}, {1, 2, 3, 255}));
  frames[1].at(3, 3)[0] = 250;
  frames[2].at(8, 1)[3] = 100;
  const auto encoder = makeAnimationEncoder({.colors = 3}, {.fps = 10});
  for (const StraightImage& frame : frames) addFrame(*encoder, frame);
  const std::string file = encoder->finish();
  EXPECT_THAT(file, testing::HasSubstr("PLTE"));
  const ApngPlayer player(file);
  for (size_t i = 0; i < frames.size(); ++i) EXPECT_EQ(player.frames.at(i).shown, frames[i]);
}

}  // namespace
}  // namespace offstage
