#include "renderer/image/output/output_encoder.hpp"

#include <random>

#include "renderer/image/output/encode.hpp"
#include "tests/renderer/image/apng_player.hpp"
#include "tests/renderer/image/pictures.hpp"
#include "tests/renderer/image/webp_files.hpp"

namespace offstage {
namespace {

StraightImage grainyPhoto(int seed = 0) {
  std::mt19937 random(seed);
  const auto grainy = [&](int level) { return level + static_cast<int>(random() % 60); };
  return picture({96, 64},
                 [&](int x, int y) { return Levels{grainy(2 * x), grainy(y), grainy(9), 255}; });
}

std::string fitted(Output output, size_t maxBytes, int64_t maxWork = 1e9) {
  output.maxBytes = maxBytes;
  WorkMeter work(maxWork);
  return encodeOutput(grainyPhoto(), output, work);
}

std::string fittedAnimation(ImageFormat format, std::optional<int> maxBytes) {
  WorkMeter work(1e9);
  AnimatedOutput animation({.format = format, .maxBytes = maxBytes}, 10, work);
  for (int i = 0; i < 3; ++i) animation.add(grainyPhoto(i));
  return animation.finish();
}

TEST(MaxBytes, ChoosesTheHighestQualityThatFitsUpToTheOneAsked) {
  for (const ImageFormat format : {ImageFormat::Jpeg, ImageFormat::Webp}) {
    const auto at = [&](int quality) { return encodeImage(grainyPhoto(), {format, quality}); };
    EXPECT_TRUE(fitted({format}, 1'000'000) == at(80));
    for (const int quality : {1, 30, 79, 80}) {
      const size_t budget = at(quality).size();
      const std::string file = fitted({format}, budget);
      int chosen = 80;
      while (chosen > 0 && at(chosen) != file) --chosen;
      EXPECT_LE(file.size(), budget);
      EXPECT_GE(chosen, quality);
    }
  }
}

TEST(MaxBytes, PngStaysLosslessIfItCanAndThenLosesColors) {
  const std::string small = encodeImage(grainyPhoto(), {.compression = Compression::Small});
  EXPECT_TRUE(readWithLibpng(fitted({}, small.size())) == grainyPhoto());
  for (const int colors : {256, 48, 2}) {
    const std::string expected = encodeImage(grainyPhoto(), {.colors = colors});
    EXPECT_TRUE(fitted({}, expected.size()) == expected) << colors;
  }
}

TEST(MaxBytes, OutOfReachSaysWhatIsWithinReach) {
  const size_t least = encodeImage(grainyPhoto(), {ImageFormat::Jpeg, 1}).size();
  EXPECT_THAT(refusalOf([] { fitted({ImageFormat::Jpeg}, 50); }),
              testing::HasSubstr("is 50, but the smallest image/jpeg of this picture has " +
                                 std::to_string(least)));
  for (const ImageFormat format : {ImageFormat::Png, ImageFormat::Webp}) {
    EXPECT_THAT(refusalOf([&] { fitted({.format = format, .lossless = true}, 5000); }),
                testing::HasSubstr("the smallest lossless"));
  }
}

TEST(MaxBytes, EachAttemptCountsAsWork) {
  constexpr int kWorkOfTwoAttempts = 96 * 64 * 25;
  EXPECT_EQ(refusalOf([] { fitted({ImageFormat::Webp}, 1e6, kWorkOfTwoAttempts); }), "accepted");
  EXPECT_THAT(refusalOf([] { fitted({ImageFormat::Webp}, 500, kWorkOfTwoAttempts); }),
              testing::HasSubstr("while encoding"));
}

TEST(MaxBytes, BoundsAWholeAnimationAndKeepsItsFrames) {
  for (const ImageFormat format : {ImageFormat::Png, ImageFormat::Webp}) {
    const int budget = std::ssize(fittedAnimation(format, std::nullopt)) / 4;
    const std::string file = fittedAnimation(format, budget);
    EXPECT_LE(file.size(), budget);
    EXPECT_GT(file.size(), budget * 3 / 4);
    EXPECT_EQ(format == ImageFormat::Png ? ApngPlayer(file).frames.size()
                                         : PlayedWebp(file).frames.size(),
              3);
    EXPECT_THAT(refusalOf([&] { fittedAnimation(format, 100); }), testing::HasSubstr("maxBytes"));
  }
}

}  // namespace
}  // namespace offstage
