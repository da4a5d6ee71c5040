#pragma once

#include <optional>
#include <string_view>

#include "renderer/image/bitmap.hpp"
#include "renderer/image/color/coded_colors.hpp"

namespace offstage::renderer {

// Both ignore an ICC profile that is empty, damaged or for another kind of colour, as browsers do.

// For RGB and grey pixels. Alpha is left alone.
void convertToSrgb(StraightImage& image, std::string_view profile);

// The four bytes of each pixel hold C, M, Y and K on entry, with 255 for full ink.
void convertCmykToSrgb(StraightImage& image, std::string_view profile);

// The codes in a profile for PQ or HLG. Its own tables could only clip what is brighter than white.
std::optional<ColorCodes> hdrCodesOfProfile(std::string_view profile);

}  // namespace offstage::renderer
