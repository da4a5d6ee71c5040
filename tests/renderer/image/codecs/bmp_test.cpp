#include "renderer/image/codecs/png_chunks.hpp"
#include "renderer/image/input/decode.hpp"
#include "tests/renderer/image/pictures.hpp"

namespace offstage {
namespace {

std::string bmpNumbers(std::initializer_list<uint32_t> numbers) {
  std::string bytes;
  for (const uint32_t number : numbers) bytes += bigEndian32(__builtin_bswap32(number));
  return bytes;
}

// `rest` follows the first 40 bytes of the header.
std::string bmpFile(int width, int height, uint32_t bits, uint32_t compression,
                    const std::string& rest, std::initializer_list<int> pixels,
                    uint32_t headSize = 40) {
  return "BM" +
         bmpNumbers({0, 0, static_cast<uint32_t>(54 + rest.size()), headSize,
                     static_cast<uint32_t>(width), static_cast<uint32_t>(height), bits << 16 | 1,
                     compression, 0, 0, 0, 0, 0}) +
         rest + bytesOfLevels(pixels);
}

constexpr Levels kBmpRed{255, 0, 0, 255};
constexpr Levels kBmpBlue{0, 0, 255, 255};

TEST(Bmp, ReadsRowsInEitherOrder) {
  const std::initializer_list<int> rows{0, 0, 255, 9, 255, 0, 0, 9};
  EXPECT_EQ(decodeImage(bmpFile(1, 2, 24, 0, "", rows), {}), rowsOfColors(1, {kBmpBlue, kBmpRed}));
  // Without a mask, the fourth byte is no alpha.
  EXPECT_EQ(decodeImage(bmpFile(1, -2, 32, 0, "", rows), {}), rowsOfColors(1, {kBmpRed, kBmpBlue}));
  EXPECT_THAT(failureOf([&] { decodeImage(bmpFile(1, 3, 24, 0, "", rows), {}); }),
              testing::StartsWith("invalid_asset"));
}

TEST(Bmp, ReadsMasksWithAlpha) {
  const std::string file =
      bmpFile(1, 1, 16, 3, bmpNumbers({0xf00, 0xf0, 0xf, 0xf000}), {0x12, 0x8f}, 56);
  EXPECT_EQ(levelsAt(decodeImage(file, {}), 0, 0), (Levels{255, 17, 34, 136}));
  EXPECT_TRUE(readImageFacts(file).alpha);
}

TEST(Bmp, ReadsPalettesAndRuns) {
  const std::string palette = bmpNumbers({0xff0000, 0xff});
  EXPECT_EQ(decodeImage(bmpFile(3, 1, 1, 0, palette, {0x40}), {}),
            rowsOfColors(3, {kBmpRed, kBmpBlue, kBmpRed}));
  // A run of two colours in turn, a new row, a step to the right, and three pixels as they are.
  const std::string runs =
      bmpFile(4, 2, 4, 2, palette, {4, 0x01, 0, 0, 0, 2, 1, 0, 0, 3, 0x11, 0x00, 0, 1});
  EXPECT_EQ(
      decodeImage(runs, {}),
      rowsOfColors(4, {{}, kBmpBlue, kBmpBlue, kBmpRed, kBmpRed, kBmpBlue, kBmpRed, kBmpBlue}));
}

}  // namespace
}  // namespace offstage
