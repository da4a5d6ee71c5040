#include "renderer/image/codecs/jpeg/jpeg_block_means.hpp"

#include <random>

#include "renderer/image/codecs/decoders.hpp"
#include "renderer/image/codecs/jpeg/jpeg_entropy.hpp"
#include "tests/renderer/image/jpeg_files.hpp"
#include "tests/renderer/image/pictures.hpp"

namespace offstage {
namespace {

std::optional<StraightImage> blockMeansOf(const std::string& file) {
  jpeg_decompress_struct jpeg{};
  jpeg_error_mgr errors{};
  jpeg.err = jpeg_std_error(&errors);
  jpeg_create_decompress(&jpeg);
  jpeg_mem_src(&jpeg, reinterpret_cast<const unsigned char*>(file.data()), file.size());
  jpeg_read_header(&jpeg, TRUE);
  std::optional<StraightImage> means = readJpegBlockMeans(jpeg);
  jpeg_destroy_decompress(&jpeg);
  return means;
}

// Each 8x8 block has a colour of its own, under grain that leaves its mean as it is.
struct Mosaic {
  explicit Mosaic(PixelSize size) {
    std::mt19937 random(size.width);
    const auto level = [&] { return 70 + static_cast<int>(random() % 110); };
    means = picture({(size.width + 7) / 8, (size.height + 7) / 8},
                    [&](int, int) { return Levels{level(), level(), level(), 255}; });
    int grain = 0;
    whole = picture(size, [&](int x, int y) {
      grain = x % 2 == 0 ? (level() - 125) * (x / 8 % 3) / 2 : -grain;
      const int added = x / 8 + 1 == means.width ? 0 : grain;
      const auto [r, g, b, a] = levelsAt(means, x / 8, y / 8);
      return y / 8 + 1 == means.height ? Levels{r, g, b, a}
                                       : Levels{r + added, g + added, b + added, a};
    });
  }

  StraightImage means;
  StraightImage whole;
};

TEST(JpegBlockMeans, AreThoseOfThePictureForEverySamplingAndCoding) {
  int round = 0;
  for (const PixelSize blocks : {PixelSize{1, 1}, {2, 1}, {1, 2}, {2, 2}}) {
    for (const int restartInterval : {0, 1, 7}) {
      const Mosaic mosaic({131 + 5 * round, 77 + 3 * round});
      const auto means = blockMeansOf(jpegFile(mosaic.whole, {.lumaBlocks = blocks,
                                                              .restartInterval = restartInterval,
                                                              .quality = round % 4 == 0 ? 100 : 92,
                                                              .ownCodes = round % 2 == 1}));
      const int lostInTheFile = round % 4 == 0 ? 3 : 5;
      EXPECT_LE(distance(means.value_or(StraightImage{}), mosaic.means), lostInTheFile) << round;
      ++round;
    }
  }
}

TEST(JpegBlockMeans, LeaveOtherKindsAndCutFilesToLibjpeg) {
  const Mosaic mosaic({64, 64});
  const std::string file = jpegFile(mosaic.whole);
  const std::string cut = file.substr(0, file.size() - 40);
  EXPECT_FALSE(blockMeansOf(jpegFile(mosaic.whole, {.progressive = true})));
  EXPECT_FALSE(blockMeansOf(jpegFile(mosaic.whole, {.stored = JCS_GRAYSCALE})));
  EXPECT_FALSE(blockMeansOf(jpegFile(mosaic.whole, {.lumaBlocks = {4, 1}})));
  EXPECT_THROW(decodeJpeg(cut, {8}), Error);
  EXPECT_THROW(decodeJpeg(cut + "\xff\xd9", {8}), Error);
  EXPECT_EQ(decodeJpeg(file.substr(0, file.size() - 2), {8}), blockMeansOf(file));
}

TEST(JpegBitReader, ReadsZerosPastItsEnd) {
  const std::vector<uint8_t> ones(40, 0xff);
  for (size_t size = 0; size < 20; ++size) {
    JpegBitReader bits({ones.data(), size});
    for (size_t bit = 0; bit < 300; ++bit) {
      bits.refill();
      ASSERT_EQ(bits.peek(1), bit < 8 * size ? 1 : 0) << size << " " << bit;
      bits.skip(1);
      ASSERT_EQ(bits.bytesLeft(), static_cast<ptrdiff_t>(size - bit / 8) - 1);
    }
  }
}

TEST(JpegBlockMeans, GiveAWholePictureOrAnErrorForADamagedFile) {
  std::mt19937 random(5);
  const Mosaic mosaic({64, 48});
  const std::string sound = jpegFile(mosaic.whole, {.restartInterval = 5, .ownCodes = true});
  const size_t tables = sound.find("\xff\xc4");
  for (int round = 0; round < 500; ++round) {
    std::string file = sound;
    file[tables + random() % (round % 2 == 0 ? 200 : file.size() - tables)] =
        static_cast<char>(random());
    try {
      EXPECT_EQ(decodeJpeg(file, {8}).size(), mosaic.means.size());
    } catch (const Error& error) {
      EXPECT_THAT(error.detail, testing::HasSubstr("JPEG"));
    }
  }
}

}  // namespace
}  // namespace offstage
