#pragma once

#include <algorithm>

namespace offstage::renderer {

// Unlike std::clamp, this leaves no NaN.
inline double confined(double value, double low, double high) {
  return std::min(high, std::max(low, value));
}

// The first whole number that is not below `value`, kept from `least` to `most`.
inline int confinedCeil(double value, int least, int most) {
  const double within = confined(value, least, most);
  const auto whole = static_cast<int>(within);
  return whole + (whole < within ? 1 : 0);
}

}  // namespace offstage::renderer
