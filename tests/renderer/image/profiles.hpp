#pragma once

#include <lcms2.h>

#include <array>
#include <string>

namespace offstage {

inline std::string savedProfile(cmsHPROFILE profile) {
  cmsUInt32Number size = 0;
  cmsSaveProfileToMem(profile, nullptr, &size);
  std::string bytes(size, '\0');
  cmsSaveProfileToMem(profile, bytes.data(), &size);
  cmsCloseProfile(profile);
  return bytes;
}

// sRGB's primaries, or grey, with levels proportional to light.
inline std::string linearProfile(bool grey) {
  const cmsCIExyY white{0.3127, 0.3290, 1};
  const cmsCIExyYTRIPLE primaries{{0.64, 0.33, 1}, {0.30, 0.60, 1}, {0.15, 0.06, 1}};
  cmsToneCurve* curve = cmsBuildGamma(nullptr, 1);
  const std::array curves{curve, curve, curve};
  cmsHPROFILE profile = grey ? cmsCreateGrayProfile(&white, curve)
                             : cmsCreateRGBProfile(&white, &primaries, curves.data());
  cmsFreeToneCurve(curve);
  return savedProfile(profile);
}

}  // namespace offstage
