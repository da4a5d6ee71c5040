#pragma once

#include <glm/vec3.hpp>
#include <string_view>
#include <vector>

#include "protocol/base/geometry.hpp"
#include "protocol/base/limits.hpp"

// Reads Radiance's .hdr format. Errors are InvalidAsset, UnsupportedFormat or LimitExceeded.
namespace offstage::renderer {

// Linear light by longitude and latitude, in rows from the top. The middle looks along +x, and +z
// is a quarter to the right of that.
struct Panorama {
  PixelSize size;
  std::vector<glm::vec3> pixels;
};

// Reads only the header.
PixelSize radianceSize(std::string_view file, const Limits& limits);

// A large file is averaged down as it is read, to under 2048 x 1024.
Panorama readRadiance(std::string_view file, const Limits& limits);

}  // namespace offstage::renderer
