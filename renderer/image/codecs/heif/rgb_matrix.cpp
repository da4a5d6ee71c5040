#include "renderer/image/codecs/heif/rgb_matrix.hpp"

#include <string>

#include "renderer/image/codecs/heif/boxes.hpp"

namespace offstage::renderer {
namespace {

constexpr int kIdentityMatrix = 0;

using PlaneWeights = std::array<std::array<double, 3>, 3>;

// From the shares of red and blue in luma.
PlaneWeights weightsOfYcbcr(double red, double blue) {
  const double green = 1 - red - blue;
  return {{{1, 0, 2 * (1 - red)},
           {1, -2 * (1 - blue) * blue / green, -2 * (1 - red) * red / green},
           {1, 2 * (1 - blue), 0}}};
}

PlaneWeights weightsOf(const VideoCodes& codes) {
  constexpr int kByPrimaries = 12;
  constexpr int kDisplayP3 = 12;
  int matrix = codes.matrix;
  if (matrix == kByPrimaries) {
    if (codes.primaries == kDisplayP3) return weightsOfYcbcr(0.229, 0.0793);
    // BT.709 and BT.2020 have the same code in both lists.
    if (codes.primaries == 1 || codes.primaries == 9) matrix = codes.primaries;
  }
  switch (matrix) {
    case kIdentityMatrix:
      return {{{0, 0, 1}, {1, 0, 0}, {0, 1, 0}}};
    case 1:
      return weightsOfYcbcr(0.2126, 0.0722);
    case VideoCodes::kUnspecified:
    case 5:
    case 6:
      return weightsOfYcbcr(0.299, 0.114);
    case 4:
      return weightsOfYcbcr(0.3, 0.11);
    case 7:
      return weightsOfYcbcr(0.212, 0.087);
    case 8:
      return {{{1, -1, 1}, {1, 1, 0}, {1, -1, -1}}};  // YCgCo.
    case 9:
      return weightsOfYcbcr(0.2627, 0.0593);
    default:
      refuseHeifFeature("the colour matrix " + std::to_string(matrix));
  }
}

}  // namespace

RgbMatrix rgbMatrixOf(const PlaneFormat& format, const VideoCodes& codes) {
  constexpr PlaneWeights kGrey{{{1, 0, 0}, {1, 0, 0}, {1, 0, 0}}};
  const PlaneWeights weights = format.planes == 1 ? kGrey : weightsOf(codes);
  const double level = 1 << (format.bits - 8);
  RgbMatrix matrix{};
  for (size_t plane = 0; plane < 3; ++plane) {
    const bool isChroma = plane > 0 && codes.matrix != kIdentityMatrix;
    const double zero = level * (isChroma ? 128 : codes.fullRange ? 0 : 16);
    const double span = codes.fullRange ? 256 * level - 1 : level * (isChroma ? 224 : 219);
    for (size_t channel = 0; channel < 3; ++channel) {
      matrix[channel][plane] = static_cast<float>(weights[channel][plane] / span);
      matrix[channel][3] -= static_cast<float>(weights[channel][plane] * zero / span);
    }
  }
  return matrix;
}

}  // namespace offstage::renderer
