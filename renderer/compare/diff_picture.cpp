#include "renderer/compare/diff_picture.hpp"

#include <cstring>

#include "protocol/base/assert.hpp"
#include "renderer/image/ops/vectorized.hpp"

namespace offstage::renderer {
namespace {

constexpr uint32_t opaquePixel(uint32_t red, uint32_t green, uint32_t blue) {
  return red | green << 8 | blue << 16 | 0xffU << 24;
}

// How dark a pixel is on white paper, from 0 to 63.
uint32_t darknessOf(uint32_t pixel) {
  const uint32_t luma = ((pixel & 255) * 5 + (pixel >> 8 & 255) * 9 + (pixel >> 16 & 255) * 2) >> 4;
  return ((255 - luma) * (pixel >> 24)) >> 10;
}

enum class PresentIn { Both, Actual, Expected };

OFFSTAGE_VECTORIZED void paintMarks(const uint8_t* __restrict source,
                                    const uint8_t* __restrict marks, size_t count,
                                    PresentIn presentIn, uint8_t* __restrict painted) {
  const uint32_t different = presentIn == PresentIn::Both     ? opaquePixel(255, 0, 0)
                             : presentIn == PresentIn::Actual ? opaquePixel(130, 230, 150)
                                                              : opaquePixel(220, 160, 255);
  const uint32_t shading = presentIn == PresentIn::Both ? 0 : 2;
  for (size_t i = 0; i < count; ++i) {
    uint32_t pixel = 0;
    std::memcpy(&pixel, source + 4 * i, 4);
    const uint32_t darkness = darknessOf(pixel) * 0x010101;
    const Mark mark{marks[i]};
    pixel = opaquePixel(255, 255, 255) - darkness;
    if (mark == Mark::Tolerated) pixel = opaquePixel(255, 214, 0);
    if (mark == Mark::Ignored) pixel = opaquePixel(200, 222, 255) - darkness;
    if (mark == Mark::Different) pixel = different - shading * darkness;
    std::memcpy(painted + 4 * i, &pixel, 4);
  }
}

}  // namespace

StraightImage diffPicture(const StraightImage& expected, const StraightImage& actual,
                          const Comparison& comparison) {
  OFFSTAGE_ASSERT(comparison.marks.size() == sizeAround(expected.size(), actual.size()));
  StraightImage picture(comparison.marks.size());
  for (int y = 0; y < picture.height; ++y) {
    const auto paint = [&](const StraightImage& source, int left, int right, PresentIn presentIn) {
      if (left >= right) return;
      paintMarks(source.at(left, y), comparison.marks.at(left, y), right - left, presentIn,
                 picture.at(left, y));
    };
    const int shared = std::min(widthOfRow(expected, y), widthOfRow(actual, y));
    paint(actual, 0, shared, PresentIn::Both);
    paint(actual, shared, widthOfRow(actual, y), PresentIn::Actual);
    paint(expected, shared, widthOfRow(expected, y), PresentIn::Expected);
  }
  return picture;
}

}  // namespace offstage::renderer
