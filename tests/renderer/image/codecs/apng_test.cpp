#include <random>

#include "renderer/image/output/encode.hpp"
#include "tests/renderer/image/apng_player.hpp"
#include "tests/renderer/image/pictures.hpp"

namespace offstage {
namespace {

std::string animationOf(const std::vector<StraightImage>& frames, double fps = 30,
                        Compression compression = Compression::Fast) {
  const auto encoder = makeAnimationEncoder({.compression = compression}, {.fps = fps});
  for (const StraightImage& frame : frames) addFrame(*encoder, frame);
  return encoder->finish();
}

// Each frame puts noise on a random part of the last. The first is large enough for several chunks.
std::vector<StraightImage> noisyFrames(int count, int firstTranslucent) {
  std::mt19937 random(firstTranslucent);
  const auto below = [&](int end) { return static_cast<int>(random() % end); };
  std::vector<StraightImage> frames;
  for (int i = 0; i < count; ++i) {
    const PixelRect area = i < 2 ? PixelRect{0, 0, 200, 150}
                                 : PixelRect::fromSize(below(200), below(150), 1 + below(90), 9);
    frames.push_back(picture({200, 150}, [&](int x, int y) {
      if (!area.contains({x, y, x + 1, y + 1})) return levelsAt(frames.back(), x, y);
      return Levels{below(256), below(256), below(256), i < firstTranslucent ? 255 : below(256)};
    }));
  }
  return frames;
}

TEST(Apng, PlaysEveryFrameExactlyWheneverAlphaBegins) {
  constexpr int kFrames = 6;
  constexpr size_t kColorTypeOffset = 25;
  for (const int firstTranslucent : {0, 1, 4, kFrames}) {
    const std::vector<StraightImage> frames = noisyFrames(kFrames, firstTranslucent);
    for (const Compression compression : {Compression::Fast, Compression::Small}) {
      const std::string file = animationOf(frames, 30, compression);
      const ApngPlayer player(file);
      ASSERT_EQ(player.frames.size(), kFrames);
      for (int i = 0; i < kFrames; ++i) EXPECT_TRUE(player.frames[i].shown == frames[i]) << i;
      EXPECT_EQ(player.plays, 0);
      EXPECT_EQ(file[kColorTypeOffset],
                firstTranslucent == kFrames ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGBA);
      EXPECT_TRUE(readWithLibpng(file) == frames[0]) << "for viewers without APNG";
    }
  }
}

TEST(Apng, StoresOnlyWhatChanged) {
  const StraightImage blank = flatPicture({40, 30}, {9, 9, 9, 255});
  StraightImage dotted = blank;
  dotted.at(20, 3)[0] = 0;
  dotted.at(5, 10)[3] = 0;
  dotted.at(39, 7)[2] = 0;
  const ApngPlayer player(animationOf({blank, dotted, dotted}));
  EXPECT_EQ(player.frames.at(0).area, (PixelRect{0, 0, 40, 30}));
  EXPECT_EQ(player.frames.at(1).area, (PixelRect{5, 3, 40, 11}));
  EXPECT_EQ(player.frames.at(2).area.area(), 1);
  EXPECT_TRUE(player.frames.at(2).shown == dotted);
}

TEST(Apng, DelaysAreExactWhereSixteenBitsAllow) {
  const auto delayAt = [](double fps) {
    return ApngPlayer(animationOf({StraightImage({1, 1}), StraightImage({1, 1})}, fps))
        .frames.at(1)
        .delay;
  };
  for (int fps = 1; fps <= 240; ++fps) EXPECT_EQ(delayAt(fps), std::pair(1, fps));
  for (int hundredths = 1; hundredths < 6000; hundredths += 7) {
    const auto [seconds, frames] = delayAt(hundredths / 100.0);
    EXPECT_EQ(seconds * hundredths, frames * 100) << hundredths;
  }
  EXPECT_EQ(delayAt(29.97), std::pair(100, 2997));
  EXPECT_EQ(delayAt(23.976), std::pair(125, 2997));
  EXPECT_EQ(delayAt(30000.0 / 1001), std::pair(1001, 30000));
  EXPECT_EQ(delayAt(60000.0 / 1001), std::pair(1001, 60000));
  EXPECT_EQ(delayAt(0.333333333), std::pair(3, 1));
  EXPECT_EQ(delayAt(1e9), std::pair(1, 65535));
  EXPECT_EQ(delayAt(1e-9), std::pair(65535, 1));
}

TEST(Apng, OneFrameIsAPlainPng) {
  const StraightImage frame = flatPicture({3, 2}, {1, 2, 3, 4});
  EXPECT_EQ(animationOf({frame}), encodeImage(frame, {}));
}

TEST(Apng, FramesMustBeOfOneSize) {
  EXPECT_THAT(failureOf([] { animationOf({StraightImage({3, 2}), StraightImage({2, 3})}); }),
              testing::StartsWith("invalid_value: the size changes from 3x2 to 2x3"));
}

}  // namespace
}  // namespace offstage
