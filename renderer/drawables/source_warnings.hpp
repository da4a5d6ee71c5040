#pragma once

#include "renderer/image/input/decode.hpp"
#include "renderer/record/warning_log.hpp"
#include "renderer/resources/source_image.hpp"

namespace offstage::renderer {

// Warns of what an image's file holds and its picture lacks.
inline void warnOfSource(const SourceImage& source, WarningLog& warnings, Place place) {
  if (source.lacksLastBytes) warnings.add(lastBytesWarning(), place);
  if (source.leftOut.empty()) return;
  warnings.add(WarningCode::UnsupportedFeature, "the SVG is drawn without " + source.leftOut,
               place);
}

}  // namespace offstage::renderer
