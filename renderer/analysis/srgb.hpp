#pragma once

#include <algorithm>
#include <array>
#include <cmath>

namespace offstage::renderer {

// The linear light of each 8-bit sRGB level.
inline const std::array<double, 256>& lightOfLevels() {
  static const auto kTable = [] {
    std::array<double, 256> table{};
    for (size_t level = 0; level < table.size(); ++level) {
      const double signal = static_cast<double>(level) / 255;
      table[level] = signal <= 0.04045 ? signal / 12.92 : std::pow((signal + 0.055) / 1.055, 2.4);
    }
    return table;
  }();
  return kTable;
}

inline int levelOfLight(double light) {
  const double signal =
      light <= 0.0031308 ? 12.92 * light : 1.055 * std::pow(light, 1 / 2.4) - 0.055;
  return static_cast<int>(std::lround(255 * std::clamp(signal, 0.0, 1.0)));
}

}  // namespace offstage::renderer
