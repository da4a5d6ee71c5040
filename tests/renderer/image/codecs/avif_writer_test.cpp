#include "renderer/image/input/decode.hpp"
#include "renderer/image/output/encode.hpp"
#include "tests/renderer/image/pictures.hpp"

namespace offstage {
namespace {

TEST(AvifOutput, AnimatesAPictureOfSeveralBlocks) {
  // The frames differ only in grain of up to 60 levels, so it takes the best quality to tell them
  // apart.
  for (const auto& [quality, levels] : {std::pair{20, 80}, {100, 8}}) {
    const auto encoder = makeAnimationEncoder({ImageFormat::Avif, quality}, {3, 10});
    for (int i = 0; i < 3; ++i) addFrame(*encoder, grainyWaves({240, 160}, i));
    const std::string file = encoder->finish();
    EXPECT_EQ(readImageFacts(file).frames, 3);
    EXPECT_LE(distance(decodeImage(file, {}, {}), grainyWaves({240, 160})), levels) << quality;
  }
}

TEST(AvifOutput, HoldsNoTimeOfDay) {
  const auto encoder = makeAnimationEncoder({ImageFormat::Avif, 20}, {2, 10});
  for (int i = 0; i < 2; ++i) addFrame(*encoder, flatPicture({16, 16}, {i, 0, 0, 128}));
  const std::string file = encoder->finish();
  int headers = 0;
  for (const char* type : {"mvhd", "tkhd", "mdhd"}) {
    for (size_t at = file.find(type); at != file.npos; at = file.find(type, at + 1), ++headers) {
      EXPECT_EQ(file.substr(at + 8, 16), std::string(16, '\0')) << type;
    }
  }
  EXPECT_EQ(headers, 5);  // Of the whole, and two each of the tracks of colour and of alpha.
}

TEST(AvifOutput, KeepsClearAndOpaquePixelsSoAndGrowsWithQuality) {
  StraightImage image = grainyWaves({64, 48});
  for (int y = 0; y < 48; ++y) {
    for (int x = 0; x < 64; ++x) image.at(x, y)[3] = std::hypot(x - 30, y - 20) < 17 ? 255 : 0;
  }
  size_t before = 0;
  for (const int quality : {1, 50, 80, 100}) {
    const std::string file = encodeImage(image, {ImageFormat::Avif, quality});
    EXPECT_GT(file.size(), std::exchange(before, file.size()));
    const StraightImage read = decodeImage(file, {});
    for (size_t at = 3; at < image.byteSize(); at += 4) ASSERT_EQ(read.bytes[at], image.bytes[at]);
  }
  EXPECT_FALSE(readImageFacts(encodeImage(grainyWaves({9, 1}), {ImageFormat::Avif})).alpha);
}

}  // namespace
}  // namespace offstage
