#include <lcms2.h>

#include "renderer/image/input/decode.hpp"
#include "tests/renderer/image/jpeg_files.hpp"
#include "tests/renderer/image/pictures.hpp"
#include "tests/renderer/image/png_files.hpp"
#include "tests/renderer/image/profiles.hpp"
#include "tests/renderer/image/webp_files.hpp"

namespace offstage {
namespace {

// A press on which every ink is black.
std::string allBlackInksProfile() {
  cmsHPROFILE profile = cmsCreateProfilePlaceholder(nullptr);
  cmsSetProfileVersion(profile, 4.3);
  cmsSetDeviceClass(profile, cmsSigInputClass);
  cmsSetColorSpace(profile, cmsSigCmykData);
  cmsSetPCS(profile, cmsSigLabData);
  std::vector<cmsUInt16Number> lab(16 * 3, 0x8080);
  for (size_t corner = 0; corner < 16; ++corner) lab[corner * 3] = corner == 0 ? 0xffff : 0;
  cmsPipeline* table = cmsPipelineAlloc(nullptr, 4, 3);
  cmsPipelineInsertStage(table, cmsAT_END, cmsStageAllocToneCurves(nullptr, 4, nullptr));
  cmsPipelineInsertStage(table, cmsAT_END, cmsStageAllocCLut16bit(nullptr, 2, 4, 3, lab.data()));
  cmsPipelineInsertStage(table, cmsAT_END, cmsStageAllocToneCurves(nullptr, 3, nullptr));
  cmsWriteTag(profile, cmsSigAToB0Tag, table);
  cmsPipelineFree(table);
  return savedProfile(profile);
}

std::string pngWithProfile(const StraightImage& image, const std::string& profile) {
  const auto addProfile = [&](png_structp png, png_infop info) {
    png_set_iCCP(png, info, "p", 0, reinterpret_cast<png_const_bytep>(profile.data()),
                 profile.size());
  };
  return pngFile({.size = image.size(), .rows = image.bytes, .addChunks = addProfile});
}

TEST(Decode, ConvertsProfilesToSrgb) {
  // Half the light is 1.055 * (128/255)^(1/2.4) - 0.055 = 0.737 in sRGB.
  const StraightImage half = flatPicture({8, 8}, {128, 128, 128, 100});
  const auto fromJpeg = [](const StraightImage& image, J_COLOR_SPACE stored, std::string profile) {
    return decodeImage(jpegFile(image, {.stored = stored, .profile = std::move(profile)}), {});
  };
  const Levels brighter{188, 188, 188, 255};
  EXPECT_LE(distanceFromColor(fromJpeg(half, JCS_YCbCr, linearProfile(false)), brighter), 1);
  EXPECT_LE(distanceFromColor(fromJpeg(half, JCS_GRAYSCALE, linearProfile(true)), brighter), 1);
  const StraightImage cyan = flatPicture({8, 8}, {255, 0, 0, 0});
  EXPECT_LE(distanceFromColor(fromJpeg(cyan, JCS_CMYK, allBlackInksProfile()), {0, 0, 0, 255}), 1);

  const std::string linear = linearProfile(false);
  const std::string png = pngWithProfile(half, linear);
  EXPECT_LE(distanceFromColor(decodeImage(png, {}), {188, 188, 188, 100}), 1);
  const std::string webp = withWebpChunk(webpFile(half), "ICCP", linear);
  EXPECT_LE(distanceFromColor(decodeImage(webp, {}), {188, 188, 188, 100}), 1);
}

TEST(Decode, ColorCodesComeBeforeAProfileUnlessTheyAreUnknown) {
  const std::string png =
      pngWithProfile(flatPicture({1, 1}, {128, 128, 128, 255}), linearProfile(false));
  const auto levelWith = [&](const std::string& codes) {
    return decodeImage(withPngChunk(png, "cICP", codes), {}).bytes[0];
  };
  EXPECT_EQ(levelWith({1, 13, 0, 1}), 128);
  EXPECT_EQ(levelWith({1, 5, 0, 1}), 106);
  for (const std::string& unknown :
       {std::string{2, 13, 0, 1}, {1, 2, 0, 1}, {1, 13, 1, 1}, {1, 13, 0, 2}, {1, 13, 0}}) {
    EXPECT_EQ(levelWith(unknown), 188);
  }
}

TEST(Decode, AProfileWithTheCodesOfHdrIsToneMapped) {
  cmsHPROFILE profile = cmsCreate_sRGBProfile();
  cmsWriteRawTag(profile, cmsSigcicpTag, "cicp\0\0\0\0\x09\x10\0\1", 12);
  const std::string file =
      jpegFile(flatPicture({8, 8}, {180, 180, 180, 255}), {.profile = savedProfile(profile)});
  EXPECT_LE(distanceFromColor(decodeImage(file, {}), {242, 242, 242, 255}), 1);
}

TEST(Decode, SrgbBrokenAndMismatchedProfilesChangeNothing) {
  const StraightImage plain = decodeImage(jpegFile(opaqueRamp()), {});
  for (const std::string& profile : {savedProfile(cmsCreate_sRGBProfile()), std::string("nonsense"),
                                     linearProfile(false).substr(0, 300), allBlackInksProfile()}) {
    EXPECT_EQ(decodeImage(jpegFile(opaqueRamp(), {.profile = profile}), {}), plain);
  }
}

}  // namespace
}  // namespace offstage
