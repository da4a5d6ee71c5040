#include "renderer/image/color/coded_colors.hpp"

#include "renderer/image/input/decode.hpp"
#include "tests/renderer/image/pictures.hpp"
#include "tests/renderer/image/png_files.hpp"

namespace offstage {
namespace {

StraightImage codedPixel(const std::string& codes, Levels levels, std::string_view type = "tEXt",
                         const std::string& data = "a") {
  const std::string file = pngFile({.size = {1, 1}, .rows = flatPicture({1, 1}, levels).bytes});
  return decodeImage(withPngChunk(withPngChunk(file, type, data), "cICP", codes), {});
}

// The expected levels in these three tests are from screenshots of Chromium 156.

TEST(ColorCodes, ConvertEachSetOfPrimaries) {
  for (const auto& [code, red, green] :
       {std::tuple<char, Levels, Levels>(1, {200, 0, 0, 9}, {0, 200, 0, 9}),
        {4, {238, 0, 0, 9}, {0, 196, 0, 9}},
        {5, {204, 0, 0, 9}, {0, 200, 20, 9}},
        {6, {194, 26, 0, 9}, {47, 197, 0, 9}},
        {8, {228, 0, 0, 9}, {0, 206, 0, 9}},
        {9, {250, 0, 0, 9}, {0, 211, 0, 9}},
        {10, {255, 0, 54, 9}, {0, 255, 0, 9}},
        {11, {213, 0, 0, 9}, {0, 204, 0, 9}},
        {12, {219, 0, 0, 9}, {0, 204, 0, 9}},
        {22, {202, 27, 0, 9}, {0, 195, 0, 9}}}) {
    EXPECT_LE(distanceFromColor(codedPixel({code, 13, 0, 1}, {200, 0, 0, 9}), red), 1) << +code;
    EXPECT_LE(distanceFromColor(codedPixel({code, 13, 0, 1}, {0, 200, 0, 9}), green), 1) << +code;
  }
}

TEST(ColorCodes, ConvertEachTransfer) {
  constexpr Levels kStored{40, 128, 180, 230};
  for (const auto& [code, shown] : {std::pair<char, Levels>(1, {28, 121, 176, 229}),
                                    {4, {35, 129, 181, 231}},
                                    {5, {17, 106, 165, 224}},
                                    {7, {58, 141, 188, 233}},
                                    {8, {110, 188, 219, 244}},
                                    {14, {28, 121, 176, 229}},
                                    {16, {9, 132, 242, 255}},
                                    {17, {23, 118, 177, 235}},
                                    {18, {21, 99, 166, 234}}}) {
    for (size_t i = 0; i < kStored.size(); ++i) {
      EXPECT_NEAR(codedPixel({1, code, 0, 1}, {kStored[i], kStored[i], kStored[i], 255}).bytes[1],
                  shown[i], 1)
          << +code;
    }
  }
}

TEST(ColorCodes, HdrIsMappedFromItsPeak) {
  const std::string pq{9, 16, 0, 1};
  EXPECT_LE(distanceFromColor(codedPixel(pq, {135, 70, 70, 255}), {186, 0, 29, 255}), 1);
  const std::string dim = bigEndian32(100 * 10'000) + bigEndian32(1);
  EXPECT_LE(
      distanceFromColor(codedPixel(pq, {194, 174, 150, 255}, "cLLI", dim), {255, 255, 237, 255}),
      2);
  EXPECT_LE(distanceFromColor(codedPixel({9, 18, 0, 1}, {200, 0, 0, 255}), {229, 0, 0, 255}), 1);
  for (const auto& [nits, middle, bright] :
       {std::tuple(100, 181, 255), {400, 163, 255}, {4000, 132, 217}, {10'000, 132, 207}}) {
    const std::string peak = bigEndian32(nits * 10'000) + bigEndian32(1);
    for (const auto& [type, data] :
         {std::pair("cLLI", peak), {"mDCV", std::string(16, 1) + peak}}) {
      EXPECT_NEAR(codedPixel(pq, {128, 128, 128, 255}, type, data).bytes[1], middle, 1) << nits;
      EXPECT_NEAR(codedPixel(pq, {180, 180, 180, 255}, type, data).bytes[1], bright, 1) << nits;
    }
  }
}

TEST(ColorCodes, ANarrowRangeIsWidenedAtAnyDepth) {
  EXPECT_EQ(levelsAt(codedPixel({1, 13, 0, 0}, {16, 89, 240, 16}), 0, 0), (Levels{0, 85, 255, 16}));
  const std::array<uint16_t, 4> tenBits{64, 356, 940, 1023};
  std::array<uint8_t, 4> pixel{};
  CodedColorConverter({.fullRange = false}, 10).convert(tenBits, pixel.data());
  EXPECT_THAT(pixel, testing::ElementsAre(0, 85, 255, 255));
}

TEST(ColorCodes, SixteenBitsAreKeptUntilConverted) {
  // In 8 bits of linear light these would be 0, 0 and 1, which is 13 in sRGB.
  const std::vector<uint8_t> dark{0, 40, 0, 100, 0, 179, 0x80, 0x80};
  for (const int interlace : {0, 1}) {
    const std::string file = pngFile({{1, 1}, PNG_COLOR_TYPE_RGBA, 16, dark, {}, interlace});
    EXPECT_THAT(decodeImage(withPngChunk(file, "cICP", std::string{1, 8, 0, 1}), {}).bytes,
                testing::ElementsAre(2, 5, 9, 128));
  }
}

}  // namespace
}  // namespace offstage
