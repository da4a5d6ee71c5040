#include "renderer/image/codecs/kernels/encoder_kernels.hpp"
#include "renderer/image/input/decode.hpp"
#include "renderer/image/output/encode.hpp"
#include "tests/renderer/image/jpeg_files.hpp"
#include "tests/renderer/image/pictures.hpp"

namespace offstage {
namespace {

double errorOfJpeg(const std::string& file, const StraightImage& source) {
  const StraightImage decoded = decodeImage(file, {});
  if (decoded.size() != source.size()) return 255;
  int64_t sum = 0;
  const uint8_t* level = decoded.bytes.data();
  for (const int expected : source.bytes) {
    const int error = *level++ - expected;
    sum += error * error;
  }
  return std::sqrt(static_cast<double>(sum) / (3 * source.size().area()));
}

void expectAsGoodAsLibjpeg(const StraightImage& image, int quality, double mostSize = 1.02) {
  SCOPED_TRACE(testing::Message() << image.width << " at " << quality);
  const int side = quality < 90 ? 2 : 1;
  const std::string theirs =
      jpegFile(image, {.lumaBlocks = {side, side}, .quality = quality, .ownCodes = true});
  const std::string ours = encodeImage(image, {ImageFormat::Jpeg, quality});
  EXPECT_LE(errorOfJpeg(ours, image), errorOfJpeg(theirs, image) * 1.03 + 0.3);
  EXPECT_LE(ours.size(), theirs.size() * mostSize + 8);
}

// The largest coefficients that there are, and the largest steps between blocks.
StraightImage harshBlocks(PixelSize size) {
  return picture(size, [](int x, int y) {
    const int block = x / 8 + y / 8;
    const int level = 255 * std::array{0, 1, (x + y) % 2, (x + 1) / 2 % 2, x / 4 % 2}[block % 5];
    return Levels{level, level, y < 16 ? level : 255 - level, 255};
  });
}

TEST(JpegWriter, IsAsFaithfulAndAsSmallAsLibjpeg) {
  for (const PixelSize size : {PixelSize{1, 1}, {17, 39}, {256, 32}, {263, 41}, {601, 75}}) {
    for (const int quality : {1, 20, 85, 90, 100}) {
      expectAsGoodAsLibjpeg(grainyWaves(size), quality);
      expectAsGoodAsLibjpeg(harshBlocks(size), quality);
    }
  }
}

TEST(JpegWriter, KeepsFlatColorsAtItsBestQuality) {
  for (int corner = 0; corner < 8; ++corner) {
    const Levels color{corner % 2 * 255, corner / 2 % 2 * 255, corner / 4 * 255, 255};
    const std::string file = encodeImage(flatPicture({21, 19}, color), {ImageFormat::Jpeg, 100});
    // Only black and white have whole numbers for luma and chroma.
    EXPECT_LE(distanceFromColor(decodeImage(file, {}), color), corner % 7 == 0 ? 0 : 1) << corner;
  }
}

TEST(JpegWriter, HasCodesForTheRestOfAPictureThatIsTooLargeToHold) {
  StraightImage image = grainyWaves({1600, 1024});
  const StraightImage bottom = harshBlocks({1600, 32});
  std::ranges::copy(bottom.bytes, image.row(1024 - 32));
  expectAsGoodAsLibjpeg(image, 100, 1.05);
}

TEST(JpegWriter, RefusesASideThatNoDecoderTakes) {
  EXPECT_THAT(failureOf([] { encodeImage(StraightImage({65'501, 1}), {ImageFormat::Jpeg}); }),
              testing::HasSubstr("at most 65500 pixels"));
}

TEST(JpegWriter, EveryProcessorWritesTheSameTokens) {
  const auto tokensOf = [](const EncoderKernels& kernels, const StraightImage& image, int side) {
    JpegQuantization quantization{.unitSide = side};
    for (auto& steps : quantization.steps) steps.fill(side / 8);
    JpegTally tally;
    std::vector<JpegToken> tokens(mostJpegTokens(image.width, side));
    tokens.resize(kernels.tokenizeUnits(image, 0, quantization, tally, tokens).size());
    return tokens;
  };
  const std::vector<EncoderKernels> usable = usableEncoderKernels();
  for (int width = 1; width < 600; width += 15) {
    const StraightImage image = grainyWaves({width, 1 + width % 16}, width);
    for (const int side : {8, 16}) {
      for (const EncoderKernels& kernels : std::span(usable).first(usable.size() - 1)) {
        EXPECT_TRUE(tokensOf(kernels, image, side) == tokensOf(usable.back(), image, side))
            << kernels.name << " " << width;
      }
    }
  }
}

}  // namespace
}  // namespace offstage
