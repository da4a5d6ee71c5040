#pragma once

#include <cstdint>
#include <vector>

#include "protocol/base/geometry.hpp"
#include "renderer/support/digest.hpp"

namespace offstage::renderer {

class LightSphere;

// An environment as physical.glsl reads it. From the left lie its LightSpheres for each tenth of
// roughness from 0 to 1, and then the reflectance terms: x in red and the root of y in green, with
// the cosine across and roughness down.
struct EnvironmentMap {
  static constexpr int kLevels = 11;
  static constexpr int kMostCells = 512;  // Each level has half of the last, down to the fewest.
  static constexpr int kFewestCells = 32;

  size_t byteSize() const { return texels.size() * sizeof(uint32_t); }

  PixelSize size;
  std::vector<uint32_t> texels;  // As GL_RGB9_E5.
  Digest content;
};

// `sharp` has kMostCells.
EnvironmentMap makeEnvironmentMap(LightSphere sharp);

}  // namespace offstage::renderer
