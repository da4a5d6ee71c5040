#include "protocol/base/geometry.hpp"

namespace offstage {

Affine Affine::rotation(double degrees) {
  double sine = std::sin(radians(degrees));
  double cosine = std::cos(radians(degrees));
  if (degrees / 90 == std::floor(degrees / 90)) {
    sine = std::round(sine);
    cosine = std::round(cosine);
  }
  return {cosine, sine, -sine, cosine, 0, 0};
}

}  // namespace offstage
