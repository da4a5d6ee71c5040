#include "renderer/analysis/shades.hpp"

#include <cmath>
#include <glm/common.hpp>
#include <unordered_map>

#include "renderer/analysis/srgb.hpp"

namespace offstage::renderer {

ShadeGrid shadesOf(const PremultipliedImage& picture) {
  const auto& light = lightOfLevels();
  ShadeGrid grid{picture.size(), {}};
  grid.shades.reserve(picture.size().area());
  for (size_t i = 0; i < picture.bytes.size(); i += 4) {
    const uint8_t* pixel = &picture.bytes[i];
    const auto overGrey = [&](int channel) {
      return static_cast<float>(light[std::min(255, pixel[channel] + (255 - pixel[3]) / 2)]);
    };
    const float red = overGrey(0);
    const float green = overGrey(1);
    const float blue = overGrey(2);
    const float l = std::cbrt(0.41222F * red + 0.53633F * green + 0.05145F * blue);
    const float m = std::cbrt(0.21190F * red + 0.68070F * green + 0.10740F * blue);
    const float s = std::cbrt(0.08830F * red + 0.28172F * green + 0.62998F * blue);
    grid.shades.emplace_back(0.21045F * l + 0.79362F * m - 0.00407F * s,
                             2 * (1.97800F * l - 2.42859F * m + 0.45059F * s),
                             2 * (0.02590F * l + 0.78277F * m - 0.80868F * s), pixel[3] / 510.0F);
  }
  return grid;
}

ShadeGrid halved(const ShadeGrid& grid) {
  const int width = grid.size.width;
  ShadeGrid half{{width / 2, grid.size.height / 2}, {}};
  for (int y = 0; y < half.size.height; ++y) {
    for (int x = 0; x < half.size.width; ++x) {
      const Shade* at = &grid.shades[2 * (y * width + x)];
      half.shades.push_back((at[0] + at[1] + at[width] + at[width + 1]) / 4.0F);
    }
  }
  return half;
}

ShadeGroups groupShades(const ShadeGrid& grid) {
  constexpr float kStepsInOne = 14;
  ShadeGroups result;
  std::unordered_map<int, int> indexOfKey;
  const glm::vec2 size(grid.size.width, grid.size.height);
  for (int cell = 0; cell < std::ssize(grid.shades); ++cell) {
    const Shade& shade = grid.shades[cell];
    const glm::ivec4 steps(glm::round((shade + 1.0F) * kStepsInOne));
    const int key = steps.x | steps.y << 6 | steps.z << 12 | steps.w << 18;
    const auto [entry, isNew] = indexOfKey.try_emplace(key, result.groups.size());
    if (isNew) result.groups.emplace_back();
    result.groupOfCell.push_back(entry->second);
    const glm::vec2 place = glm::vec2(cell % grid.size.width, cell / grid.size.width) / size;
    ShadeGroup& group = result.groups[entry->second];
    group.share += 1;
    group.shade += shade;
    group.place += place;
    group.squaredPlace += place * place;
  }
  for (ShadeGroup& group : result.groups) {
    group.shade /= group.share;
    group.place /= group.share;
    group.squaredPlace /= group.share;
    group.share /= size.x * size.y;
  }
  return result;
}

}  // namespace offstage::renderer
