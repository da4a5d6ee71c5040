#include "renderer/image/output/encode.hpp"

#include <png.h>

#include <random>

#include "renderer/image/input/decode.hpp"
#include "tests/renderer/image/apng_player.hpp"
#include "tests/renderer/image/jpeg_files.hpp"
#include "tests/renderer/image/pictures.hpp"

namespace offstage {
namespace {

// Bands that suit each filter: noise, fine grain, and stripes that repeat the row above.
StraightImage patchwork(PixelSize size, bool opaque) {
  std::mt19937 random(size.width);
  return picture(size, [&](int x, int y) {
    const auto level = [&]() -> int {
      return std::array<size_t, 3>{random(), 250 + random() % 9, x * 77UL}[y / 4 % 3] % 256;
    };
    return Levels{level(), level(), level(), opaque ? 255 : level()};
  });
}

TEST(Encode, PngIsLosslessAndHasAlphaOnlyWhenNeeded) {
  constexpr size_t kColorTypeOffset = 25;
  for (const PixelSize size : {PixelSize{1, 1}, {3, 50}, {67, 13}, {401, 330}, {70'000, 2}}) {
    for (const bool opaque : {true, false}) {
      const StraightImage image = patchwork(size, opaque);
      for (const Compression compression : {Compression::Fast, Compression::Small}) {
        const std::string file = encodeImage(image, {.compression = compression});
        EXPECT_TRUE(readWithLibpng(file) == image) << size.width;
        EXPECT_EQ(file[kColorTypeOffset], opaque ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGBA);
        EXPECT_EQ(file.substr(37, 4), "IDAT");
        EXPECT_TRUE(file.ends_with("IEND\xae\x42\x60\x82"));
      }
    }
  }
}

TEST(Encode, OneTranslucentPixelAnywhereKeepsAlpha) {
  for (int x = 0; x < 150; ++x) {
    StraightImage image = flatPicture({150, 1}, {1, 2, 3, 255});
    image.at(x, 0)[3] = 254;
    EXPECT_TRUE(readWithLibpng(encodeImage(image, {})) == image) << x;
  }
}

TEST(Encode, FastPngPredictsGrainAndIgnoresWhatCameBefore) {
  std::mt19937 random(1);
  const StraightImage photo = picture({300, 200}, [&](int x, int y) {
    const auto grainy = [&](int level) { return level + static_cast<int>(random() % 4); };
    return Levels{grainy(x / 2), grainy(y), grainy((x + y) / 2), 255};
  });
  const std::string first = encodeImage(photo, {});
  // The grain is 2 bits of each 8; unpredicted, the levels would take over 6.
  EXPECT_LT(first.size(), 300 * 200 * 3 / 2);
  encodeImage(patchwork({401, 330}, false), {});
  EXPECT_TRUE(encodeImage(photo, {}) == first);
}

TEST(Encode, FastPngIsLosslessWhereBandsOfGrainAndOfStripesAlternate) {
  std::mt19937 random(2);
  for (int round = 0; round < 6; ++round) {
    const int grainy = 300 + static_cast<int>(random() % 200);
    const StraightImage image = picture({600 + round * 37, 500}, [&](int x, int y) {
      if (y / 200 == 1) return Levels{x / 9 % 2 * 200, 7, 7, 255};
      // Rare large steps make the deepest codes.
      const int step = std::countr_zero(random() | 1U << 20) * (x < grainy && x % 97 > y % 50);
      return Levels{90 + step, 90 - step, 90 + step * 3, round % 2 == 0 ? 255 : 200 + step};
    });
    EXPECT_TRUE(readWithLibpng(encodeImage(image, {})) == image) << round;
  }
}

TEST(Encode, JpegIsFlattenedOnWhite) {
  const auto roundTrip = [](Levels color) {
    return decodeImage(encodeImage(flatPicture({20, 20}, color), {ImageFormat::Jpeg, 95}), {});
  };
  EXPECT_LE(distanceFromColor(roundTrip({0, 0, 0, 0}), {255, 255, 255, 255}), 1);
  EXPECT_LE(distanceFromColor(roundTrip({255, 0, 0, 51}), {255, 204, 204, 255}), 2);
}

TEST(Encode, JpegQualityTradesBytesForFidelity) {
  const StraightImage image = patchwork({301, 200}, true);
  const std::string rough = encodeImage(image, {ImageFormat::Jpeg, 10});
  const std::string fine = encodeImage(image, {ImageFormat::Jpeg, 100});
  EXPECT_LT(rough.size() * 4, fine.size());
  EXPECT_LE(distance(decodeImage(fine, {}), image), 6);
  EXPECT_TRUE(fine.ends_with("\xff\xd9"));
}

}  // namespace
}  // namespace offstage
