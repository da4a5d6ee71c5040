#include "renderer/engine.hpp"

#include <gmock/gmock.h>

#include "renderer/image/input/decode.hpp"
#include "tests/error_of.hpp"
#include "tests/namespaces.hpp"
#include "tests/renderer/pixel_checks.hpp"

namespace offstage {
namespace {

using testing::ElementsAre;
using testing::EndsWith;

// Three frames, a second apart, in which a red pixel moves from x = 0 to x = 2.
std::string movingPixel(const std::string& more = {}) {
  return R"({"width": 3, "height": 1, "frames": {"count": 3, "fps": 1}, )" + more + R"(
    "scene": {"children": [{"type": "rect", "width": 1, "height": 1, "fill": "red",
                            "animate": {"x": {"keys": [[0, 0], [2, 2]]}}}]}})";
}

// Its image is enlarged in every frame, which is a warning.
std::string enlargedImage(const std::string& more) {
  return R"({"width": 64, "height": 64, )" + more + R"(,
    "scene": {"type": "image", "src": "dot.png", "width": 64, "height": 64}})";
}

class EngineTest : public testing::Test {
 protected:
  static Rgba pixelOf(const std::string& file, int x) {
    return pixelAt(decodeImage(file, {}), x, 0);
  }

  Error refusal(const std::string& text, const RenderOptions& options = {}) {
    return errorOf([&] { engine.render(text, files, options); });
  }

  Engine engine{{}, {}};
  Files files{{"dot.png", flatPng({2, 2}, kRed)}};
};

// All frames are estimated from the first, so the rest need not be drawn.
TEST_F(EngineTest, TheDefaultLimitsAllowTenSecondsOfFullHd) {
  const DocumentSource source(
      R"({"width": 1920, "height": 1080, "frames": {"count": 600, "fps": 60},
    "scene": {"type": "rect", "width": 1920, "height": 1080, "fill":
      {"type": "linear", "stops": [[0, "red"], [1, "blue"]]}}})",
      {}, {});
  PixelSize size;
  engine.renderFrames(source, files, {}, [&](double, const RenderedFrame& frame) {
    size = frame.image.size();
    return false;
  });
  EXPECT_EQ(size.area(), 1920 * 1080);
}

TEST_F(EngineTest, TurnsTextAndAssetsInMemoryIntoAFile) {
  const std::string text = R"({"params": {"photo": {"type": "asset"}}, "width": 2, "height": 2,
                               "scene": {"type": "image", "id": "dot", "src": "{{photo}}"}})";
  const RenderOptions options{.trace = true, .params = {{{"photo", "dot.png"}}}};
  const RenderResult result = engine.render(text, files, options);
  EXPECT_EQ(result.format, ImageFormat::Png);
  EXPECT_EQ(result.size, (PixelSize{2, 2}));
  EXPECT_EQ(result.frameCount, std::nullopt);
  EXPECT_EQ(pixelOf(result.image, 0), kRed);
  ASSERT_EQ(result.frames.size(), 1);
  EXPECT_EQ(result.frames[0].stats.commands, 1);
  EXPECT_EQ(idsOf(result.frames[0].trace), "dot");

  files.bytes["dot.png"] = flatPng({2, 2}, kBlue);
  EXPECT_EQ(pixelOf(engine.render(text, files, options).image, 0), kBlue);
}

TEST_F(EngineTest, EncodesFramesTogetherOrOneByOne) {
  EXPECT_THAT(engine.render(movingPixel(), files).image, testing::HasSubstr("acTL"));

  std::vector<size_t> progress;
  const RenderResult separate = engine.render(
      movingPixel(), files, {.separateFrames = true, .afterFrame = [&](RenderResult& soFar) {
                               progress.push_back(soFar.frames.size());
                             }});
  EXPECT_THAT(progress, ElementsAre(1, 2, 3));
  EXPECT_EQ(separate.frameCount, 3);
  for (int i = 0; i < 3; ++i) {
    EXPECT_EQ(separate.frames.at(i).time, i);
    EXPECT_EQ(pixelOf(separate.frames.at(i).image, i), kRed);
  }
}

TEST_F(EngineTest, HandsOverRawFramesUntilToldToStop) {
  std::vector<int> lefts;
  const std::string text = movingPixel();
  engine.renderFrames(DocumentSource(text, {}, {}), files, {},
                      [&](double time, const RenderedFrame& frame) {
                        lefts.push_back(coveredBounds(frame.image).left);
                        return time < 1;
                      });
  EXPECT_THAT(lefts, ElementsAre(0, 1));
}

TEST_F(EngineTest, RendersCanShareOneAllowanceOfWork) {
  const std::string text = R"({"width": 50, "height": 50, "background": "red"})";
  const DocumentSource source(text, {}, {});
  const auto renderOn = [&](WorkMeter& work) {
    engine.renderFrames(source, files, {.work = &work},
                        [](double, const RenderedFrame&) { return true; });
  };
  WorkMeter ample(INT64_MAX);
  renderOn(ample);
  WorkMeter enoughForOne(static_cast<int64_t>(1.5 * ample.repeatedWork()));
  renderOn(enoughForOne);
  EXPECT_EQ(errorOf([&] { renderOn(enoughForOne); }).code, ErrorCode::LimitExceeded);
}

TEST_F(EngineTest, WarnsOnceForAllFramesOrFailsIfStrict) {
  const RenderResult result = engine.render(enlargedImage(R"("frames": {"count": 3})"), files);
  ASSERT_EQ(result.warnings.size(), 1);
  EXPECT_EQ(result.warnings[0].code, WarningCode::ImageEnlarged);

  const Error error = refusal(enlargedImage(R"("strict": true)"));
  EXPECT_EQ(error.code, ErrorCode::StrictWarning);
  EXPECT_EQ(error.pointer, result.warnings[0].pointer);
}

TEST_F(EngineTest, AnErrorNamesItsFrame) {
  const auto failAtLast = [](RenderResult& soFar) {
    if (soFar.frames.size() == 3) throw Error(ErrorCode::IoFailed, "full");
  };
  EXPECT_EQ(refusal(movingPixel(), {.afterFrame = failAtLast}).detail, "full (in frame 2)");
}

TEST_F(EngineTest, TheCallersFormatHoldsUnlessTheDocumentContradictsIt) {
  const RenderOptions webp{.format = ImageFormat::Webp};
  EXPECT_THAT(engine.render(movingPixel(), files, webp).image, testing::StartsWith("RIFF"));
  EXPECT_EQ(refusal(movingPixel(R"("output": {"format": "png"},)"), webp).pointer,
            "/output/format");
}

TEST_F(EngineTest, LeavesAdviceOnRoutesAndFlagsToItsCaller) {
  const Error error = refusal(movingPixel(), {.format = ImageFormat::Jpeg});
  EXPECT_EQ(error.pointer, "/frames/count");
  EXPECT_EQ(error.advice, Advice::SeparateFrames);
  EXPECT_THAT(error.detail, EndsWith("ask for separate frames: <advice>.jpg"));
}

TEST_F(EngineTest, SumsTheTimesOfItsFrames) {
  StageTimes sum;
  const RenderResult result = engine.render(movingPixel(), files);
  for (const EncodedFrame& frame : result.frames) {
    sum.draw += frame.stats.ms.draw;
    sum.encode += frame.stats.ms.encode;
  }
  EXPECT_DOUBLE_EQ(engine.timeSpent().draw, sum.draw);
  EXPECT_DOUBLE_EQ(engine.timeSpent().encode, sum.encode);
  engine.resetTimeSpent();
  EXPECT_EQ(engine.timeSpent().draw, 0);
}

}  // namespace
}  // namespace offstage
