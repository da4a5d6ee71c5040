#include <gmock/gmock.h>

#include "renderer/engine.hpp"
#include "renderer/image/input/animation_player.hpp"
#include "renderer/image/input/decode.hpp"
#include "renderer/image/ops/alpha.hpp"
#include "renderer/image/output/encode.hpp"
#include "tests/error_of.hpp"
#include "tests/renderer/pixel_checks.hpp"

namespace offstage {
namespace {

// Flat frames of 8x8, with 10, 20, 30... in their red.
std::string countingFile(ImageFormat format, const Frames& frames) {
  const auto encoder = makeAnimationEncoder({.format = format, .lossless = true}, frames);
  for (int i = 1; i <= frames.count; ++i) {
    const StraightImage frame = flatImage({8, 8}, {10 * i, 0, 0, 255});
    ImageBands bands(frame);
    encoder->add(bands);
  }
  return encoder->finish();
}

class PlayingTest : public testing::Test {
 protected:
  // `first` and `second` are the fields of two images of 2x2, side by side.
  static std::string twoImages(const std::string& fields, const std::string& first,
                               const std::string& second = R"("src": "still.png")") {
    const std::string image = R"({"type": "image", "width": 2, "height": 2, )";
    return R"({"width": 4, "height": 2, )" + fields + R"(, "draw": [)" + image + first + "}, " +
           image + R"("x": 2, )" + second + "}]}";
  }

  // The red of each frame, at one pixel.
  static std::vector<int> reds(const std::string& file, int x = 0) {
    const AnimationFile animation = readAnimation(file);
    if (animation.pieces.empty()) return {decodeImage(file, {}).at(x, 0)[0]};
    AnimationPlayer player(animation, readImageHeader(file, {}));
    std::vector<int> levels(animation.pieces.size());
    for (int i = 0; int& level : levels) level = player.frame(i++).at(x, 0)[0];
    return levels;
  }

  RenderResult run(const std::string& document) { return engine.render(document, files); }

  const std::string source = R"("frames": "source")";
  const Frames uneven = Frames::ofFile({0.07, 0, 0.5}, 2);
  Engine engine{{}, {.maxFrames = 9}};
  Files files{{"a.gif", countingFile(ImageFormat::Gif, uneven)},
              {"a.webp", countingFile(ImageFormat::Webp, uneven)},
              {"a.png", countingFile(ImageFormat::Png, uneven)},
              {"still.png", flatPng({8, 8}, {5, 0, 0, 255})}};
};

using testing::ElementsAre;

TEST_F(PlayingTest, SourceFramesSurviveAResizeBetweenAnyFormats) {
  for (const std::string from : {"gif", "webp", "png"}) {
    for (const std::string to : {"gif", "webp", "png"}) {
      const RenderResult result = run(twoImages(
          source + R"(, "time": 0.3, "output": {"lossless": true, "format": ")" + to + "\"}",
          R"("src": "a.)" + from + '"'));
      EXPECT_THAT(reds(result.image), ElementsAre(10, 20, 30)) << from << to;
      const Frames frames = framesOf(readAnimation(result.image));
      EXPECT_THAT(frames.delays, testing::Pointwise(testing::DoubleEq(), uneven.delays));
      EXPECT_EQ(frames.plays, 2);
      EXPECT_THAT(result.warnings, testing::IsEmpty());
    }
  }
}

TEST_F(PlayingTest, OnlyTheFirstAnimatedImagePlaysUnasked) {
  const auto second = [&](const std::string& first, const std::string& more = {}) {
    return reds(run(twoImages(source, first, R"("src": "a.webp")" + more)).image, 2);
  };
  EXPECT_THAT(second(R"("src": "a.gif")"), ElementsAre(10, 10, 10));
  EXPECT_THAT(second(R"("src": "a.gif")", R"(, "play": true)"), ElementsAre(10, 20, 30));
  EXPECT_THAT(second(R"("src": "a.gif", "play": false)"), ElementsAre(10, 20, 30));
  EXPECT_THAT(second(R"("src": "still.png")"), ElementsAre(10, 20, 30));
  EXPECT_THAT(reds(run(twoImages(source, R"("src": "absent.gif", "fallback": "a.gif")")).image),
              ElementsAre(10, 20, 30));
}

TEST_F(PlayingTest, AStillSourceGivesAStill) {
  const RenderResult result = run(twoImages(source, R"("src": "still.png", "play": true)"));
  EXPECT_EQ(result.frameCount, std::nullopt);
  EXPECT_EQ(result.image, run(twoImages(R"("time": 0)", R"("src": "still.png")")).image);
}

TEST_F(PlayingTest, AnImageFollowsTheTimeAndLoops) {
  // Its frames start at 0, 0.07 and 0.17 s, since a delay of 0 is shown for 0.1 s, and end at 0.67.
  const std::string frames = R"("time": -0.03, "frames": {"count": 9, "fps": 10})";
  EXPECT_THAT(reds(run(twoImages(frames, R"("src": "a.gif", "play": true)")).image),
              ElementsAre(30, 20, 30, 30, 30, 30, 30, 10, 20));
  EXPECT_THAT(reds(run(twoImages(frames, R"("src": "a.gif")")).image), testing::Each(10));
}

TEST_F(PlayingTest, RawFramesComeAtTheSourcesTimes) {
  std::vector<double> times;
  engine.renderFrames(DocumentSource(twoImages(source, R"("src": "a.png")"), {}, {}), files, {},
                      [&](double time, const RenderedFrame&) {
                        times.push_back(time);
                        return true;
                      });
  EXPECT_THAT(times, testing::Pointwise(testing::DoubleNear(1e-9), {0.0, 0.07, 0.17}));
}

TEST_F(PlayingTest, LostFramesAreAWarning) {
  files.bytes["a.avif"] = countingFile(ImageFormat::Avif, uneven);
  files.bytes["cut.gif"] = files.bytes["a.gif"].substr(0, files.bytes["a.gif"].size() - 5);
  const auto outcome = [&](const std::string& document) {
    const RenderResult result = run(document);
    return std::tuple(result.frames.size(), result.warnings.size(), result.warnings.at(0).code);
  };
  EXPECT_EQ(outcome(twoImages(source + R"(, "output": {"format": "jpeg"})", R"("src": "a.gif")")),
            std::tuple(1, 1, WarningCode::UnsupportedFeature));
  EXPECT_EQ(outcome(twoImages(source, R"("src": "a.avif")")),
            std::tuple(1, 1, WarningCode::UnsupportedFeature));
  EXPECT_EQ(outcome(twoImages(source, R"("src": "cut.gif")")),
            std::tuple(2, 1, WarningCode::ImageCutShort));
}

TEST_F(PlayingTest, TheLimitOnFramesApplies) {
  files.bytes["long.gif"] = countingFile(ImageFormat::Gif, {10, 10});
  const Error error = errorOf([&] { run(twoImages(source, R"("src": "long.gif")")); });
  EXPECT_EQ(error.limit, Limit::Frames);
  EXPECT_EQ(error.pointer, "/frames");
}

}  // namespace
}  // namespace offstage
