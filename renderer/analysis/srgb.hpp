#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "protocol/base/color.hpp"

namespace offstage::renderer {

// The linear light of each 8-bit sRGB level.
inline const std::array<double, 256>& lightOfLevels() {
  static const auto kTable = [] {
    std::array<double, 256> table{};
    for (size_t level = 0; level < table.size(); ++level) {
      table[level] = linearOfSrgb(static_cast<double>(level) / 255);
    }
    return table;
  }();
  return kTable;
}

inline int levelOfLight(double light) {
  return static_cast<int>(std::lround(255 * std::clamp(srgbOfLinear(light), 0.0, 1.0)));
}

}  // namespace offstage::renderer
