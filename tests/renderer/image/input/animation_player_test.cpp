#include "renderer/image/input/animation_player.hpp"

#include "renderer/image/input/decode.hpp"
#include "renderer/image/ops/alpha.hpp"
#include "renderer/image/output/encode.hpp"
#include "renderer/image/output/output_encoder.hpp"
#include "tests/renderer/image/pictures.hpp"

namespace offstage {
namespace {

using Afterwards = FramePiece::Afterwards;

// A square moves over a picture that is half transparent. Frames 2 and 3 are the same.
StraightImage roamingSquare(int frame) {
  const PixelRect square = PixelRect::fromSize(std::array{1, 9, 20, 20, 3}[frame], 2, 6, 6);
  return picture({32, 12}, [&](int x, int y) {
    if (square.contains({x, y, x + 1, y + 1})) return Levels{255, 0, 0, 255};
    return x < 16 ? Levels{} : Levels{0, 8 * x, 20 * y, 255};
  });
}

std::string roamingFile(const Output& output, const Frames& frames) {
  WorkMeter work(1e9);
  AnimatedOutput animation(output, frames, work);
  for (int i = 0; i < frames.count; ++i) addFrame(animation, roamingSquare(i));
  return animation.finish();
}

TEST(AnimationFiles, KeepTheirPixelsDelaysAndPlays) {
  const std::vector<double> delays{0.05, 0, 1.5, 0.02, 0.3};
  for (const ImageFormat format : {ImageFormat::Png, ImageFormat::Webp, ImageFormat::Gif}) {
    for (const int plays : {0, 1, 3}) {
      SCOPED_TRACE(describe(format).title);
      const std::string file =
          roamingFile({.format = format, .lossless = true}, Frames::ofFile(delays, plays));
      const AnimationFile animation = readAnimation(file);
      EXPECT_FALSE(animation.isCutShort);
      EXPECT_EQ(animation.plays, plays);
      EXPECT_THAT(framesOf(animation).delays, testing::Pointwise(testing::DoubleEq(), delays));
      AnimationPlayer player(animation, readImageHeader(file, {}));
      for (const int i : {0, 1, 2, 3, 4, 2, 2, 0, 4}) {
        EXPECT_EQ(player.frame(i), premultiply(roamingSquare(i))) << i;
      }
    }
  }
}

TEST(AnimationFiles, ThatAreCutGiveOnlyWholeFramesAndSaySo) {
  for (const ImageFormat format : {ImageFormat::Png, ImageFormat::Webp, ImageFormat::Gif}) {
    const std::string file = roamingFile({.format = format, .lossless = true}, {5, 10});
    for (size_t size = 50; size < file.size(); size += 7) {
      const std::string cut = file.substr(0, size);
      const AnimationFile animation = readAnimation(cut);
      const int count = static_cast<int>(animation.pieces.size());
      if (count == 0) continue;
      // A GIF does not say how many frames it has.
      EXPECT_TRUE(animation.isCutShort || count == 5 || format == ImageFormat::Gif) << size;
      EXPECT_EQ(AnimationPlayer(animation, readImageHeader(file, {})).frame(count - 1),
                premultiply(roamingSquare(count - 1)));
    }
  }
}

TEST(AnimationFiles, AsGifOrAvifFitMaxBytes) {
  for (const ImageFormat format : {ImageFormat::Gif, ImageFormat::Avif}) {
    const std::string usual = roamingFile({format}, {5, 10});
    EXPECT_EQ(roamingFile({.format = format, .maxBytes = usual.size()}, {5, 10}), usual);
    const std::string smaller =
        roamingFile({.format = format, .maxBytes = usual.size() - 1}, {5, 10});
    EXPECT_LT(smaller.size(), usual.size());
    EXPECT_EQ(readImageFacts(smaller).frames, 5);
    EXPECT_THAT(failureOf([&] { roamingFile({.format = format, .maxBytes = 99}, {5, 10}); }),
                testing::StartsWith("limit_exceeded: maxBytes is 99"));
  }
}

TEST(AnimationFiles, AsGifKeepTheirSpeedInHundredths) {
  const auto delaysAt = [](double fps) {
    return framesOf(readAnimation(roamingFile({ImageFormat::Gif}, {3, fps}))).delays;
  };
  EXPECT_THAT(delaysAt(30), testing::ElementsAre(0.03, 0.04, 0.03));
  EXPECT_THAT(delaysAt(60), testing::Each(0.02));
}

// Piece i is flat, with i + 1 in its red.
AnimationFile flatPieces(std::vector<FramePiece> pieces, int& decoded, int alpha = 255) {
  return {.pieces = std::move(pieces),
          .decode = [&decoded, alpha](size_t i, const PixelRect& shown) {
            ++decoded;
            return flatPicture(sizeOf(shown), {static_cast<int>(i) + 1, 0, 0, alpha});
          }};
}

TEST(AnimationPlayer, KeepsClearsAndRestores) {
  int decoded = 0;
  AnimationPlayer player(flatPieces({{{0, 0, 3, 1}},
                                     {{0, 0, 2, 1}, 0, Afterwards::Restore},
                                     {{1, 0, 2, 1}, 0, Afterwards::Clear},
                                     {{2, 0, 9, 9}}},
                                    decoded),
                         {{3, 1}});
  const auto reds = [&](int frame) {
    const std::vector<uint8_t>& bytes = player.frame(frame).bytes;
    return std::array<int, 3>{bytes[0], bytes[4], bytes[8]};
  };
  EXPECT_EQ(reds(1), (std::array{2, 2, 1}));
  EXPECT_EQ(reds(2), (std::array{1, 3, 1}));
  EXPECT_EQ(reds(3), (std::array{1, 0, 4}));
  EXPECT_EQ(decoded, 4);
}

TEST(AnimationPlayer, BlendsOrReplacesAndTurnsUpright) {
  int decoded = 0;
  const PixelRect all{0, 0, 2, 1};
  AnimationPlayer player(
      flatPieces({{all}, {{0, 0, 1, 1}}, {.area = all, .blends = false}}, decoded, 128),
      {{2, 1}, orientationOfTag(8)});
  EXPECT_EQ(levelsAt(player.frame(2), 0, 1)[3], 128);
  EXPECT_EQ(decoded, 1);
  EXPECT_EQ(levelsAt(player.frame(1), 0, 0)[3], 128);
  EXPECT_EQ(levelsAt(player.frame(1), 0, 1)[3], 192);
}

}  // namespace
}  // namespace offstage
