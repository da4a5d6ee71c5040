#pragma once

#include <fmt/core.h>

#include "renderer/image/input/decode.hpp"
#include "renderer/record/warning_log.hpp"
#include "renderer/resources/images/source_image.hpp"

namespace offstage::renderer {

// Warns of what an image's file holds and its picture lacks.
inline void warnOfSource(const SourceImage& source, WarningLog& warnings, Place place) {
  if (source.lacksLastBytes) warnings.add(lastBytesWarning(), place);
  if (source.lostFrames) warnings.add(*source.lostFrames, place);
  if (source.leftOut.empty()) return;
  warnings.add(WarningCode::UnsupportedFeature, "the SVG is drawn without " + source.leftOut,
               place);
}

// `factor` is how many output pixels one of the image's becomes.
inline void warnOfEnlargement(double factor, WarningLog& warnings, Place place) {
  constexpr double kLargestQuietEnlargement = 2;
  if (factor <= kLargestQuietEnlargement + 1e-6) return;
  warnings.add(WarningCode::ImageEnlarged,
               fmt::format("the image is enlarged {:.3g} times, and will look soft", factor),
               place);
}

}  // namespace offstage::renderer
