#pragma once

#include <vector>

#include "renderer/text/fonts/faces/font.hpp"

namespace offstage::renderer {

// How a font is turned into a face.
struct FaceVariation {
  int weight = 400;       // For a weight axis.
  bool italic = false;    // For an italic or slant axis.
  bool embolden = false;  // These two imitate what the family lacks.
  bool skew = false;
  std::vector<hb_variation_t> axes;  // These win over `weight` and `italic`.
};

Digest digestOfFace(const Font& font, const FaceVariation& variation);

// A value for each of the font's axes, in their order.
std::vector<float> designCoordinatesOf(const Font& font, const FaceVariation& variation);

}  // namespace offstage::renderer
