#include "renderer/image/input/decode.hpp"

#include <png.h>

#include <random>

#include "renderer/image/codecs/png/fast_png_decoder.hpp"
#include "tests/renderer/image/jpeg_files.hpp"
#include "tests/renderer/image/pictures.hpp"
#include "tests/renderer/image/png_files.hpp"
#include "tests/renderer/image/webp_files.hpp"

namespace offstage {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

std::vector<uint8_t> decodedBytes(const PngRecipe& recipe) {
  return decodeImage(pngFile(recipe), {}).bytes;
}

std::string decodeRefusal(std::string_view file, const Limits& limits = {}) {
  return failureOf([&] { decodeImage(file, limits); });
}

TEST(DecodePng, ExpandsEveryKindOfPixel) {
  using Bytes = std::vector<uint8_t>;
  EXPECT_EQ(decodedBytes({{2, 1}, PNG_COLOR_TYPE_GRAY, 2, {0b0111'0000}}),
            (Bytes{85, 85, 85, 255, 255, 255, 255, 255}));
  EXPECT_EQ(decodedBytes({{1, 1}, PNG_COLOR_TYPE_GRAY_ALPHA, 8, {9, 77}}), (Bytes{9, 9, 9, 77}));
  // 0x10ff / 257 is 16.9: dropping the low byte would give 16.
  EXPECT_EQ(decodedBytes({{1, 1}, PNG_COLOR_TYPE_RGB, 16, {0x10, 0xff, 0, 0, 0xff, 0xff}}),
            (Bytes{17, 0, 255, 255}));
  const auto palette = [](png_structp png, png_infop info) {
    const std::array<png_color, 2> colors{{{1, 2, 3}, {4, 5, 6}}};
    const png_byte alpha = 70;
    png_set_PLTE(png, info, colors.data(), 2);
    png_set_tRNS(png, info, &alpha, 1, nullptr);
  };
  EXPECT_EQ(decodedBytes({{2, 1}, PNG_COLOR_TYPE_PALETTE, 1, {0b1000'0000}, palette}),
            (Bytes{4, 5, 6, 255, 1, 2, 3, 70}));
  const auto colorKey = [](png_structp png, png_infop info) {
    const png_color_16 key{.red = 1, .green = 2, .blue = 3};
    png_set_tRNS(png, info, nullptr, 0, &key);
  };
  EXPECT_EQ(decodedBytes({{2, 1}, PNG_COLOR_TYPE_RGB, 8, {1, 2, 3, 1, 2, 4}, colorKey}),
            (Bytes{1, 2, 3, 0, 1, 2, 4, 255}));
  EXPECT_EQ(decodedBytes({.size = {37, 21}, .rows = opaqueRamp().bytes, .interlace = 1}),
            opaqueRamp().bytes);
}

TEST(DecodePng, TheFastPathUndoesEveryFilter) {
  std::mt19937 random(1);
  const auto level = [&] { return static_cast<int>(random() % 2 ? random() % 256 : random() % 3); };
  for (const int filter : {PNG_FILTER_NONE, PNG_FILTER_SUB, PNG_FILTER_UP, PNG_FILTER_AVG,
                           PNG_FILTER_PAETH, PNG_ALL_FILTERS}) {
    for (const PixelSize size : {PixelSize{1, 1}, {2, 9}, {67, 5}, {301, 300}}) {
      for (const int channels : {3, 4}) {
        PngRecipe recipe{size, channels == 3 ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGBA};
        recipe.addChunks = [&](png_structp png, png_infop) { png_set_filter(png, 0, filter); };
        const StraightImage image = picture(size, [&](int, int) {
          const Levels pixel{level(), level(), level(), channels == 3 ? 255 : level()};
          recipe.rows.insert(recipe.rows.end(), pixel.begin(), pixel.begin() + channels);
          return pixel;
        });
        EXPECT_TRUE(decodeFastPng(pngFile(recipe), size, PngChannels{channels}) == image)
            << filter << " " << size.width << " " << channels;
      }
    }
  }
}

TEST(DecodePng, ADamagedByteInThePixelsIsRefused) {
  const std::string file = pngFile({.size = {37, 21}, .rows = opaqueRamp().bytes});
  for (size_t at = file.find("IDAT"); at < file.find("IEND") - 4; ++at) {
    std::string damaged = file;
    damaged[at] ^= 0x10;
    EXPECT_THAT(decodeRefusal(damaged), StartsWith("invalid_asset")) << at;
  }
}

TEST(DecodeJpeg, ReadsEveryColorSpace) {
  for (const bool progressive : {false, true}) {
    const auto decoded = [&](const StraightImage& image, J_COLOR_SPACE stored) {
      return decodeImage(jpegFile(image, {stored, progressive}), {});
    };
    EXPECT_LE(distance(decoded(opaqueRamp(), JCS_YCbCr), opaqueRamp()), 4);
    EXPECT_LE(distance(decoded(opaqueRamp(), JCS_RGB), opaqueRamp()), 2);
    const StraightImage grey = flatPicture({9, 9}, {70, 70, 70, 255});
    EXPECT_EQ(decoded(grey, JCS_GRAYSCALE), grey);
    // Full magenta and yellow with a fifth of black.
    const StraightImage inks = flatPicture({9, 9}, {0, 255, 255, 51});
    EXPECT_LE(distanceFromColor(decoded(inks, JCS_CMYK), {204, 0, 0, 255}), 1);
    EXPECT_LE(distanceFromColor(decoded(inks, JCS_YCCK), {204, 0, 0, 255}), 2);
  }
}

TEST(DecodeJpeg, ToleratesWhatLosesNoPixels) {
  const std::string file = jpegFile(opaqueRamp());
  const StraightImage clean = decodeImage(file, {});
  EXPECT_EQ(decodeImage(std::string(file).insert(file.find("\xff\xdb"), "stray"), {}), clean);
  EXPECT_EQ(decodeImage(file + "a video from a phone", {}), clean);
  EXPECT_EQ(decodeImage(file.substr(0, file.size() - 2), {}), clean);
}

TEST(DecodeJpeg, RefusesEndlessScans) {
  std::string file = jpegFile(opaqueRamp(), {.progressive = true});
  const size_t lastScan = file.rfind("\xff\xda");
  const size_t firstScan = file.find("\xff\xda");
  const std::string scan = file.substr(firstScan, file.find("\xff\xc4", firstScan) - firstScan);
  for (int copy = 0; copy < 200; ++copy) file.insert(lastScan, scan);
  EXPECT_THAT(decodeRefusal(file), StartsWith("limit_exceeded: the JPEG has more scans"));
}

TEST(Decode, AppliesAllEightOrientations) {
  // The stored image is 1 2 3 over 4 5 6.
  const std::array<std::string_view, 10> upright{"123456", "123456", "321654", "654321", "456123",
                                                 "142536", "415263", "635241", "362514", "123456"};
  const auto cell = [](int x, int y) { return 40 * (1 + x / 8 + y / 8 * 3); };
  const StraightImage stored = picture(
      {24, 16}, [&](int x, int y) { return Levels{cell(x, y), cell(x, y), cell(x, y), 255}; });
  for (int tag = 0; tag < 10; ++tag) {
    std::string exif = exifBlock(tag, tag % 2 == 0);
    const auto addExif = [&](png_structp png, png_infop info) {
      png_set_eXIf_1(png, info, exif.size(), reinterpret_cast<png_bytep>(exif.data()));
    };
    for (const std::string& file :
         {jpegFile(stored, {.exif = exif}), withWebpChunk(webpFile(stored), "EXIF", exif),
          withWebpChunk(webpFile(stored), "EXIF", std::string("Exif\0\0", 6) + exif),
          pngFile({.size = stored.size(), .rows = stored.bytes, .addChunks = addExif})}) {
      const StraightImage image = decodeImage(file, {});
      EXPECT_EQ(image.width, tag >= 5 && tag <= 8 ? 16 : 24);
      EXPECT_EQ(imageSize(file, {}), image.size());
      std::string cells;
      for (int y = 4; y < image.height; y += 8) {
        for (int x = 4; x < image.width; x += 8) cells += std::to_string(*image.at(x, y) / 40);
      }
      EXPECT_EQ(cells, upright[tag]) << tag;
    }
  }
}

TEST(Decode, RefusesAHugeImageByItsHeader) {
  std::string file = jpegFile(opaqueRamp());
  file.replace(file.find("\xff\xc0") + 5, 4, "\xea\x60\xea\x60");
  EXPECT_THAT(decodeRefusal(file), StartsWith("limit_exceeded: the image is 60000x60000"));
  // A phone's photo of 200 megapixels passes the default.
  file.replace(file.find("\xff\xc0") + 5, 4, "\x30\0\x40\0", 4);
  EXPECT_EQ(imageSize(file, {}), (PixelSize{16'384, 12'288}));
  const std::string png = pngFile({.size = {37, 21}, .rows = opaqueRamp().bytes});
  EXPECT_EQ(decodeRefusal(png, {.maxSourcePixels = 37 * 21}), "accepted");
  EXPECT_THAT(decodeRefusal(png, {.maxSourcePixels = 37 * 21 - 1}), HasSubstr("the limit is 776"));
}

TEST(Decode, NamesWhatItCannotRead) {
  using std::string_view_literals::operator""sv;
  EXPECT_THAT(
      decodeRefusal("8BPS"),
      StartsWith("unsupported_format: the file is Photoshop; the bitmap formats read are PNG, JP"));
  EXPECT_THAT(decodeRefusal("\0\0\0 ftypisom"sv), HasSubstr("is MP4"));
  EXPECT_THAT(decodeRefusal("Not found"), HasSubstr("it starts with \"Not found\""));
  EXPECT_EQ(decodeRefusal(""), "invalid_asset: the file is empty");
}

}  // namespace
}  // namespace offstage
