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
  AnimatedOutput animation({.format = format, .maxBytes = maxBytes}, {3, 10}, work);
  for (int i = 0; i < 3; ++i) addFrame(animation, grainyPhoto(i));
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
  EXPECT_THAT(failureOf([] { fitted({ImageFormat::Jpeg}, 50); }),
              testing::HasSubstr("is 50, but the smallest image/jpeg of this picture has " +
                                 std::to_string(least)));
  for (const ImageFormat format : {ImageFormat::Png, ImageFormat::Webp}) {
    EXPECT_THAT(failureOf([&] { fitted({.format = format, .lossless = true}, 5000); }),
                testing::HasSubstr("the smallest lossless"));
  }
}

TEST(MaxBytes, EachAttemptCountsAsWork) {
  constexpr int kWorkOfTwoAttempts = 96 * 64 * 25;
  EXPECT_EQ(failureOf([] { fitted({ImageFormat::Webp}, 1e6, kWorkOfTwoAttempts); }), "accepted");
  EXPECT_THAT(failureOf([] { fitted({ImageFormat::Webp}, 500, kWorkOfTwoAttempts); }),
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
    EXPECT_THAT(failureOf([&] { fittedAnimation(format, 100); }), testing::HasSubstr("maxBytes"));
  }
}

// Searches over this many pixels count as slow, whatever is then encoded.
constexpr int64_t kManyPixels = 100'000'000;

std::string outcomeOfSlowSearch(const StraightImage& image, Output output, size_t maxBytes) {
  output.maxBytes = maxBytes;
  const SizeSearch search(output, kManyPixels);
  std::string file;
  const std::string outcome = failureOf([&] {
    search.checkPicture(image);
    file = search.run(
        [&](const Output& setting, size_t most) {
          return encoderFor(setting)->encodeWithin(image, setting, most);
        },
        [](const Output&) {});
  });
  return outcome == "accepted" ? file : "refused";
}

TEST(MaxBytes, TheShortcutsOfASlowSearchChangeNoResult) {
  const StraightImage photo = grainyWaves({48, 330});
  const StraightImage tiles =
      picture(photo.size(), [&](int x, int y) { return levelsAt(photo, x % 24, y % 40); });
  const StraightImage strip = picture(photo.size(), [&](int x, int y) {
    return y / 64 == 3 ? levelsAt(photo, x, y) : Levels{250, 250, 250, 255};
  });
  for (const StraightImage* image : {&photo, &tiles, &strip}) {
    for (Output output : {Output{},
                          {ImageFormat::Jpeg},
                          {ImageFormat::Webp},
                          {.format = ImageFormat::Webp, .lossless = true}}) {
      const size_t least =
          encodeImage(*image, encoderFor(output)->smallerSettings(output).back()).size();
      for (const size_t maxBytes : {least / 4, least - 1, least, 3 * least}) {
        output.maxBytes = maxBytes;
        WorkMeter work(1e9);
        std::string inFull = "refused";
        failureOf([&] { inFull = encodeOutput(*image, output, work); });
        EXPECT_TRUE(outcomeOfSlowSearch(*image, output, maxBytes) == inFull) << maxBytes;
      }
    }
  }
}

TEST(MaxBytes, ALossyWebpWhoseAlphaRepeatsIsNotRefusedByItsBands) {
  const StraightImage grain = grainyWaves({128, 48});
  const StraightImage tiles = picture(
      {128, 960}, [&](int x, int y) { return Levels{255, 0, 0, levelsAt(grain, x, y % 48)[0]}; });
  for (const Compression compression : {Compression::Fast, Compression::Small}) {
    const Output output{.format = ImageFormat::Webp, .compression = compression};
    const std::string file = encodeImage(tiles, output);
    EXPECT_TRUE(outcomeOfSlowSearch(tiles, output, file.size()) == file);
  }
}

TEST(MaxBytes, ALargePictureIsRefusedByBandsOrByTheStartOfEachAttempt) {
  const StraightImage photo = grainyWaves({128, 1024});
  for (const Output& output : {Output{.format = ImageFormat::Jpeg, .maxBytes = 100},
                               {.format = ImageFormat::Webp, .maxBytes = 100},
                               {.format = ImageFormat::Webp, .lossless = true, .maxBytes = 100}}) {
    EXPECT_THAT(failureOf([&] { SizeSearch(output, kManyPixels).checkPicture(photo); }),
                testing::HasSubstr("of this picture has roughly "));
  }
  for (const Output& png : {Output{.compression = Compression::Small}, {.colors = 16}}) {
    const std::string file = encodeImage(photo, png);
    EXPECT_TRUE(encoderFor(png)->encodeWithin(photo, png, file.size()) == file);
    EXPECT_FALSE(encoderFor(png)->encodeWithin(photo, png, file.size() - 1));
  }
}

TEST(MaxBytes, ALongAnimationIsRefusedAfterItsFirstFrames) {
  constexpr int kFrames = 5000;
  for (const ImageFormat format : {ImageFormat::Png, ImageFormat::Webp}) {
    for (const bool lossless : {false, true}) {
      // The frames' own heads would fit, but not their pixels.
      const int maxBytes = kFrames * (format == ImageFormat::Png ? 62 : 38) + 2000;
      WorkMeter work(1e10);
      AnimatedOutput animation({.format = format, .lossless = lossless, .maxBytes = maxBytes},
                               {kFrames, 10}, work);
      const auto addSome = [&] {
        for (int i = 0; i < 100; ++i) addFrame(animation, grainyPhoto(i));
      };
      EXPECT_THAT(failureOf(addSome), testing::HasSubstr("of this picture has more"));
    }
  }
}

TEST(MaxBytes, AnAnimationThatStartsBusilyAndThenRestsStillFits) {
  constexpr int kFrames = 800;
  for (const Output& least : {Output{.colors = 2}, {ImageFormat::Webp, 1}}) {
    const auto plain = makeAnimationEncoder(least, {kFrames, 10});
    const StraightImage resting = grainyWaves({192, 128});
    const auto frame = [&](int i) { return i < 5 ? grainyWaves(resting.size(), i + 1) : resting; };
    for (int i = 0; i < kFrames; ++i) addFrame(*plain, frame(i));
    const std::string expected = plain->finish();
    WorkMeter work(1e10);
    AnimatedOutput animation({.format = least.format, .maxBytes = expected.size()}, {kFrames, 10},
                             work);
    for (int i = 0; i < kFrames; ++i) addFrame(animation, frame(i));
    EXPECT_TRUE(animation.finish() == expected);
  }
}

}  // namespace
}  // namespace offstage
