#pragma once

#include "protocol/base/geometry.hpp"
#include "renderer/environment/light_sphere.hpp"

namespace offstage::renderer {

// Linear light by longitude and latitude, in rows from the top. The middle looks along +x, and +z
// is a quarter to the right of that.
struct Panorama {
  PixelSize size;
  std::vector<glm::vec3> pixels;
};

LightSphere sphereOf(const Panorama& panorama, int cells);

}  // namespace offstage::renderer
