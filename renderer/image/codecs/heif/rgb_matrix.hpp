#pragma once

#include <array>

#include "renderer/image/codecs/heif/planes.hpp"

namespace offstage::renderer {

// For each of red, green and blue, from 0 to 1: the weights of the three planes, then a constant.
using RgbMatrix = std::array<std::array<float, 4>, 3>;

// Throws UnsupportedFormat for a matrix code that is not linear.
RgbMatrix rgbMatrixOf(const PlaneFormat& format, const VideoCodes& codes);

}  // namespace offstage::renderer
