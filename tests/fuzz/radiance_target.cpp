#include <cmath>

#include "renderer/environment/radiance_file.hpp"
#include "tests/fuzz/targets.hpp"

namespace offstage {

void fuzzRadiance(std::string_view input) {
  const Limits limits{.maxSourcePixels = 1 << 16};
  Panorama panorama;
  if (refusalOf([&] { panorama = readRadiance(input, limits); })) return;
  require(!panorama.pixels.empty() && std::ssize(panorama.pixels) == panorama.size.area(),
          "a panorama has all its pixels");
  const LightSphere sphere = sphereOf(panorama, 4);
  for (int i = 0; i < 25; ++i) {
    const glm::vec3& light = sphere.at(i % 5, i / 5);
    require(std::isfinite(light.r + light.g + light.b), "light is finite");
  }
}

}  // namespace offstage
