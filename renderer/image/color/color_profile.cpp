#include "renderer/image/color/color_profile.hpp"

#include <lcms2.h>

#include <array>
#include <cstring>
#include <memory>
#include <numeric>

#include "protocol/base/assert.hpp"

namespace offstage::renderer {
namespace {

using IccProfile = std::unique_ptr<void, cmsBool (*)(cmsHPROFILE)>;
using IccTransform = std::unique_ptr<void, void (*)(cmsHTRANSFORM)>;

IccProfile openProfile(std::string_view bytes) {
  return {bytes.empty() ? nullptr : cmsOpenProfileFromMem(bytes.data(), bytes.size()),
          cmsCloseProfile};
}

// Null if the profile cannot convert such pixels. The transform does not write alpha.
IccTransform transformToSrgb(const IccProfile& profile, cmsUInt32Number format,
                             cmsUInt32Number flags = 0) {
  if (!profile) return {nullptr, cmsDeleteTransform};
  const IccProfile srgb(cmsCreate_sRGBProfile(), cmsCloseProfile);
  return {
      cmsCreateTransform(profile.get(), format, srgb.get(), TYPE_RGBA_8, INTENT_PERCEPTUAL, flags),
      cmsDeleteTransform};
}

void transformInPlace(const IccTransform& transform, StraightImage& image) {
  OFFSTAGE_ASSERT(image.hasAllRows());
  for (int y = 0; y < image.height; ++y) {
    cmsDoTransform(transform.get(), image.row(y), image.row(y), image.width);
  }
}

// sRGB profiles vary in name and in rounding, so one is recognised by converting sample colours.
bool changesColors(const IccProfile& profile) {
  constexpr std::array<uint8_t, 5> kLevels{0, 24, 96, 192, 255};
  const IccTransform transform = transformToSrgb(profile, TYPE_RGBA_8, cmsFLAGS_NOOPTIMIZE);
  if (!transform) return false;
  std::vector<uint8_t> colors;
  for (const uint8_t red : kLevels) {
    for (const uint8_t green : kLevels) {
      for (const uint8_t blue : kLevels) colors.insert(colors.end(), {red, green, blue, 255});
    }
  }
  std::vector<uint8_t> converted = colors;
  cmsDoTransform(transform.get(), colors.data(), converted.data(), colors.size() / 4);
  return !std::ranges::equal(colors, converted, [](int a, int b) { return std::abs(a - b) <= 2; });
}

void convertGrey(StraightImage& image, const IccProfile& profile) {
  const IccTransform transform = transformToSrgb(profile, TYPE_GRAY_8, cmsFLAGS_NOOPTIMIZE);
  if (!transform) return;
  std::array<uint8_t, 256> greys{};
  std::iota(greys.begin(), greys.end(), 0);
  std::array<std::array<uint8_t, 4>, 256> colors{};
  cmsDoTransform(transform.get(), greys.data(), colors.data(), greys.size());
  for (size_t at = 0; at < image.byteSize(); at += 4) {
    uint8_t* pixel = &image.bytes[at];
    if (pixel[0] == pixel[1] && pixel[1] == pixel[2]) std::memset(pixel, colors[pixel[0]][1], 3);
  }
}

std::optional<ColorCodes> hdrCodesOf(const IccProfile& profile) {
  constexpr size_t kTagHead = 8;
  std::array<char, kTagHead + 4> tag{};
  if (!profile || cmsGetColorSpace(profile.get()) != cmsSigRgbData ||
      cmsReadRawTag(profile.get(), cmsSigcicpTag, tag.data(), tag.size()) != tag.size()) {
    return std::nullopt;
  }
  const std::optional<ColorCodes> codes = readColorCodes({&tag[kTagHead], 4});
  return codes && codes->isHdr() ? codes : std::nullopt;
}

}  // namespace

std::optional<ColorCodes> hdrCodesOfProfile(std::string_view profile) {
  return hdrCodesOf(openProfile(profile));
}

void convertToSrgb(StraightImage& image, std::string_view profile) {
  const IccProfile opened = openProfile(profile);
  if (!opened) return;
  if (const std::optional<ColorCodes> codes = hdrCodesOf(opened))
    return convertToSrgb(image, *codes);
  if (cmsGetColorSpace(opened.get()) == cmsSigGrayData) return convertGrey(image, opened);
  if (!changesColors(opened)) return;
  if (const IccTransform transform = transformToSrgb(opened, TYPE_RGBA_8)) {
    transformInPlace(transform, image);
  }
}

void convertCmykToSrgb(StraightImage& image, std::string_view profile) {
  const IccTransform transform = transformToSrgb(openProfile(profile), TYPE_CMYK_8);
  if (transform) transformInPlace(transform, image);
  for (size_t at = 0; at < image.byteSize(); at += 4) {
    uint8_t* pixel = &image.bytes[at];
    for (size_t ink = 0; ink < 3 && !transform; ++ink) {
      pixel[ink] = ((255 - pixel[ink]) * (255 - pixel[3]) + 127) / 255;
    }
    pixel[3] = 255;
  }
}

}  // namespace offstage::renderer
