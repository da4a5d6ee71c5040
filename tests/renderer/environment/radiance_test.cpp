#include <gmock/gmock.h>

#include "renderer/environment/radiance_file.hpp"
#include "tests/error_of.hpp"

namespace offstage {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string radianceFile(const std::string& size, std::initializer_list<uint8_t> data,
                         const std::string& head = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n") {
  return head + size + "\n" + std::string(data.begin(), data.end());
}

std::vector<float> redsOf(const std::string& file) {
  std::vector<float> reds;
  for (const glm::vec3& pixel : readRadiance(file, {}).pixels) reds.push_back(pixel.r);
  return reds;
}

std::string radianceRefusal(const std::string& file, ErrorCode code, const Limits& limits = {}) {
  const Error error = errorOf([&] { readRadiance(file, limits); });
  EXPECT_EQ(error.code, code) << error.detail;
  return error.detail;
}

// 1, 2, 4 and 8 in red.
constexpr std::initializer_list<uint8_t> kFourPixels{128, 0, 0, 129, 128, 0, 0, 130,
                                                     128, 0, 0, 131, 128, 0, 0, 132};

TEST(Radiance, APixelIsThreeMantissasAndAnExponent) {
  const Panorama panorama =
      readRadiance(radianceFile("-Y 1 +X 2", {128, 64, 32, 131, 9, 9, 9, 0}), {});
  EXPECT_THAT(panorama.pixels, ElementsAre(glm::vec3(4, 2, 1), glm::vec3(0)));
}

TEST(Radiance, RowsAndColumnsMayRunBackwards) {
  EXPECT_THAT(redsOf(radianceFile("-Y 2 +X 2", kFourPixels)), ElementsAre(1, 2, 4, 8));
  EXPECT_THAT(redsOf(radianceFile("+Y 2 +X 2", kFourPixels)), ElementsAre(4, 8, 1, 2));
  EXPECT_THAT(redsOf(radianceFile("-Y 2 -X 2", kFourPixels)), ElementsAre(2, 1, 8, 4));
}

TEST(Radiance, HeadersAreReadAsProgramsWriteThem) {
  for (const char* head : {"#?RGBE\n\n", "#?RADIANCE\r\nFORMAT=32-bit_rle_rgbe\r\n\r\n",
                           "#?RADIANCE\n# Made with a camera\nGAMMA=1\nEXPOSURE= 1.0\n\n"}) {
    EXPECT_THAT(redsOf(radianceFile("-Y  2 +X 2 \r", kFourPixels, head)), ElementsAre(1, 2, 4, 8));
  }
}

TEST(Radiance, BothKindsOfRunAreExpanded) {
  EXPECT_THAT(redsOf(radianceFile("-Y 1 +X 8", {2, 2, 0, 8, 128 + 5, 128, 3, 64, 32, 16, 128 + 8, 0,
                                                128 + 8, 0, 128 + 8, 129})),
              ElementsAre(1, 1, 1, 1, 1, 0.5, 0.25, 0.125));
  const auto reds =
      redsOf(radianceFile("-Y 1 +X 260", {128, 0, 0, 130, 1, 1, 1, 2, 1, 1, 1, 1, 128, 0, 0, 129}));
  EXPECT_EQ(std::ranges::count(reds, 2), 259);
  EXPECT_EQ(reds.back(), 1);
}

TEST(Radiance, ALargeFileIsAveragedAndKeepsItsSun) {
  const auto reds =
      redsOf(radianceFile("-Y 1 +X 4098", {128, 0, 0, 139, 0, 0, 0, 0, 1, 1, 1, 0, 1, 1, 1, 16}));
  ASSERT_EQ(reds.size(), 1024);
  EXPECT_FLOAT_EQ(reds[0], 1024.F / 5);
  EXPECT_EQ(reds[1], 0);
}

TEST(Radiance, AFaultIsNamed) {
  using enum ErrorCode;
  EXPECT_THAT(radianceRefusal("v/1\1 and so on", UnsupportedFormat), HasSubstr("OpenEXR"));
  EXPECT_THAT(radianceRefusal("\x89PNG", UnsupportedFormat), HasSubstr("not a Radiance"));
  EXPECT_THAT(radianceRefusal("#?RADIANCE\nFORMAT=32-bit_rle_xyze\n\n", UnsupportedFormat),
              HasSubstr("xyze"));
  for (const char* size : {"+X 2 -Y 2", "-Y 0 +X 2", "-Y 2", "-Y 1 +X 99999999999"}) {
    EXPECT_THAT(radianceRefusal(radianceFile(size, kFourPixels), InvalidAsset), HasSubstr(size));
  }
  EXPECT_THAT(radianceRefusal(radianceFile("-Y 1 +X 8", {2, 2, 0, 8, 128 + 9, 0}), InvalidAsset),
              HasSubstr("run"));
  EXPECT_THAT(radianceRefusal(radianceFile("-Y 2 +X 2", {}), LimitExceeded, {.maxSourcePixels = 3}),
              HasSubstr("2x2"));
  const std::string whole = radianceFile("-Y 2 +X 2", kFourPixels);
  for (size_t size = 2; size < whole.size(); ++size) {
    EXPECT_THAT(radianceRefusal(whole.substr(0, size), InvalidAsset), HasSubstr("cut short"));
  }
}

}  // namespace
}  // namespace offstage
