#include <random>

#include "renderer/image/input/decode.hpp"
#include "renderer/image/ops/copy_area.hpp"
#include "tests/renderer/image/jpeg_files.hpp"
#include "tests/renderer/image/pictures.hpp"
#include "tests/renderer/image/png_files.hpp"
#include "tests/renderer/image/webp_files.hpp"

namespace offstage {
namespace {

void expectPartsOfTheWhole(const std::string& file, int shrink = 1) {
  const StraightImage whole = decodeImage(file, {}, {shrink});
  std::mt19937 random(file.size());
  const auto span = [&](int side) {
    const auto from = static_cast<int>(random() % side);
    return std::pair(from, std::min(side, from + 1 + static_cast<int>(random() % (side / 2))));
  };
  for (int round = 0; round < 8; ++round) {
    const auto [left, right] = span(whole.width);
    const auto [top, bottom] = span(whole.height);
    const PixelRect area{left, top, right, bottom};
    ASSERT_TRUE(decodeImage(file, {}, {shrink, area}) == copyOfArea(whole, area))
        << "shrink " << shrink << ", " << left << "," << top << " to " << right << "," << bottom;
  }
}

TEST(DecodePart, OfAJpegWithAnySamplingScansAndOrientation) {
  const StraightImage image = grainyWaves({333, 277});
  // This one never gets its finer detail, so libjpeg smooths its blocks.
  const std::vector<jpeg_scan_info> unfinished{{3, {0, 1, 2}, 0, 0, 0, 0}, {1, {0}, 1, 2, 0, 1}};
  int round = 0;
  for (const PixelSize blocks : {PixelSize{1, 1}, {2, 1}, {1, 2}, {2, 2}, {4, 1}, {4, 2}}) {
    for (JpegRecipe recipe : {JpegRecipe{},
                              {.progressive = true},
                              {.scans = separateScans()},
                              {.scans = unfinished},
                              {.progressive = true, .restartInterval = 5, .arithmetic = true}}) {
      SCOPED_TRACE(++round);
      recipe.lumaBlocks = blocks;
      recipe.quality = 70;
      recipe.exif = exifBlock(round % 8 + 1);
      const std::string file = jpegFile(image, recipe);
      for (const int shrink : {1, 2 << round % 3}) expectPartsOfTheWhole(file, shrink);
    }
  }
  for (const J_COLOR_SPACE stored : {JCS_GRAYSCALE, JCS_RGB, JCS_YCCK}) {
    for (const bool progressive : {false, true})
      expectPartsOfTheWhole(jpegFile(image, {stored, progressive}));
  }
}

TEST(DecodePart, AProgressiveJpegLosesLittleWithItsFineScans) {
  for (const PixelSize luma : {PixelSize{1, 1}, {2, 1}, {2, 2}}) {
    const auto shrunk = [&](bool progressive) {
      // Separate scans keep the baseline file from our own reader of means.
      JpegRecipe recipe{
          .progressive = progressive, .lumaBlocks = luma, .restartInterval = 3, .quality = 85};
      if (!progressive) recipe.scans = separateScans();
      return decodeImage(jpegFile(grainyWaves({70, 50}), recipe), {}, {8});
    };
    EXPECT_EQ(shrunk(true), shrunk(false));
  }
  const StraightImage large = grainyWaves({2048, 1960});
  EXPECT_LE(distance(decodeImage(jpegFile(large, {.progressive = true, .quality = 85}), {}, {4}),
                     decodeImage(jpegFile(large, {.quality = 85}), {}, {4})),
            4);
}

TEST(DecodePart, OfEveryKindOfPng) {
  const PixelSize size{75, 41};
  const std::vector<uint8_t> noise = grainyWaves({2 * size.width, size.height}).bytes;
  for (const auto& [colorType, depth, bits] : {std::tuple(PNG_COLOR_TYPE_RGBA, 8, 32),
                                               {PNG_COLOR_TYPE_RGB, 8, 24},
                                               {PNG_COLOR_TYPE_RGBA, 16, 64},
                                               {PNG_COLOR_TYPE_GRAY, 2, 2}}) {
    for (const int interlace : {0, 1}) {
      PngRecipe recipe{size, colorType, depth, noise, {}, interlace};
      recipe.rows.resize(static_cast<size_t>(size.width * bits + 7) / 8 * size.height);
      expectPartsOfTheWhole(withPngChunk(pngFile(recipe), "eXIf", exifBlock(5 + interlace)));
      expectPartsOfTheWhole(withPngChunk(pngFile(recipe), "cICP", std::string{9, 16, 0, 1}));
    }
  }
}

TEST(DecodePart, OfAWebp) {
  StraightImage image = grainyWaves({133, 117});
  for (size_t at = 3; at < image.bytes.size(); at += 4) image.bytes[at] = image.bytes[at - 2];
  for (const bool lossless : {false, true}) {
    expectPartsOfTheWhole(webpFile(image, lossless));
    expectPartsOfTheWhole(withWebpChunk(webpFile(image, lossless), "EXIF", exifBlock(8)));
  }
}

}  // namespace
}  // namespace offstage
