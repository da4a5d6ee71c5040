#include "renderer/image/input/decode.hpp"
#include "renderer/image/ops/alpha.hpp"
#include "renderer/image/output/encode.hpp"
#include "tests/renderer/image/pictures.hpp"
#include "tests/renderer/image/webp_files.hpp"

namespace offstage {
namespace {

const Output kLosslessWebp{.format = ImageFormat::Webp, .lossless = true};

StraightImage fadingRamp() {
  return picture({37, 21}, [](int x, int y) { return Levels{4 * x, 4 * y, 90, 255 - 6 * x}; });
}

TEST(DecodeWebp, ReadsLosslessAndLossyWithAlpha) {
  EXPECT_TRUE(decodeImage(webpFile(fadingRamp()), {}) == fadingRamp());
  EXPECT_LE(distance(decodeImage(webpFile(fadingRamp(), false), {}), fadingRamp()), 8);
}

TEST(DecodeWebp, PlacesTheFirstFrameOfAnAnimationOnItsCanvas) {
  WebPMux* mux = WebPMuxNew();
  for (const int red : {200, 10}) {
    const std::string file = webpFile(flatPicture({3, 2}, {red, 0, 0, 255}));
    const WebPMuxFrameInfo frame{webpData(file), 2, 4, 100, WEBP_CHUNK_ANMF};
    WebPMuxPushFrame(mux, &frame, 1);
  }
  const WebPMuxAnimParams onWhite{0xffffffff, 0};
  WebPMuxSetAnimationParams(mux, &onWhite);
  WebPMuxSetCanvasSize(mux, 7, 6);
  std::string file = assembleWebp(mux);
  EXPECT_EQ(decodeImage(file, {}), picture({7, 6}, [](int x, int y) {
              return x >= 2 && x < 5 && y >= 4 ? Levels{200, 0, 0, 255} : Levels{};
            }));

  constexpr size_t kCanvasSizeOffset = 24;
  file.replace(kCanvasSizeOffset, 6, "\x5f\xea\0\x5f\xea\0", 6);
  EXPECT_THAT(failureOf([&] { decodeImage(file, {}); }),
              testing::StartsWith("limit_exceeded: the image is 60000x60000"));
}

TEST(EncodeWebp, LosslessIsExactAndLossyKeepsAlpha) {
  const StraightImage image = fadingRamp();
  for (const Compression compression : {Compression::Fast, Compression::Small}) {
    const std::string exact = encodeImage(image, {ImageFormat::Webp, 1, compression, true});
    EXPECT_TRUE(PlayedWebp(exact).frames.at(0) == image);
    const StraightImage lossy =
        PlayedWebp(encodeImage(image, {ImageFormat::Webp, 95, compression})).frames.at(0);
    EXPECT_LE(distance(lossy, image), 10);
    for (int x = 0; x < image.width; ++x) EXPECT_EQ(lossy.at(x, 9)[3], 255 - 6 * x);
  }
}

TEST(EncodeWebp, RefusesASideThatTheFormatCannotHold) {
  EXPECT_EQ(imageSize(encodeImage(StraightImage({16'383, 1}), kLosslessWebp), {}).width, 16'383);
  EXPECT_THAT(failureOf([] { encodeImage(StraightImage({1, 16'384}), kLosslessWebp); }),
              testing::HasSubstr("1x16384, but WebP holds at most 16383"));
}

TEST(EncodeWebp, AnAnimationPlaysEveryFrameOnTime) {
  // A hole wanders over odd and even places, and rests once.
  std::vector<StraightImage> frames;
  for (const int at : {-1, 3, 20, 20, 34, 0}) {
    frames.push_back(picture({35, 37}, [&](int x, int y) {
      return x == at && y == at + 1 ? Levels{} : Levels{3 * x, 3 * y, 0, 255};
    }));
  }
  for (const bool lossless : {true, false}) {
    const auto encoder = makeAnimationEncoder({ImageFormat::Webp, 95, {}, lossless}, {.fps = 30});
    for (const StraightImage& frame : frames) addFrame(*encoder, frame);
    const PlayedWebp played(encoder->finish());
    EXPECT_EQ(played.info.loop_count, 0);
    ASSERT_THAT(played.endsMs, testing::ElementsAre(33, 67, 100, 133, 167, 200));
    for (size_t i = 0; i < frames.size(); ++i) {
      EXPECT_LE(distance(premultiply(played.frames[i]), premultiply(frames[i])), lossless ? 0 : 16);
    }
  }
}

}  // namespace
}  // namespace offstage
