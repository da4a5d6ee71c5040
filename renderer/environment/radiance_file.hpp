#pragma once

#include <string_view>

#include "protocol/base/limits.hpp"
#include "renderer/environment/panorama.hpp"

// Reads Radiance's .hdr format. Errors are InvalidAsset, UnsupportedFormat or LimitExceeded.
namespace offstage::renderer {

// Reads only the header.
PixelSize radianceSize(std::string_view file, const Limits& limits);

// A large file is averaged down as it is read, to under 2048 x 1024.
Panorama readRadiance(std::string_view file, const Limits& limits);

}  // namespace offstage::renderer
