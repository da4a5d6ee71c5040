#pragma once

#include "protocol/model/expectation.hpp"
#include "renderer/image/bitmap.hpp"

namespace offstage::renderer {

// What a comparison found at one pixel.
enum class Mark : uint8_t { Same, Tolerated, Ignored, Different };

struct Similarity {
  double ssim = 0;  // 0 for pictures of different sizes.
  PixelRect block;  // Where it is that low.
};

struct Comparison {
  bool match = true;
  int64_t differentPixels = 0;
  int maxDelta = 0;                 // In any channel of any pixel that is not ignored.
  Mask marks;                       // Large enough for both pictures.
  std::optional<Similarity> worst;  // If the tolerances have `ssim`.
};

// Two pixels with no alpha are equal, whatever colour they hide. Pictures of different sizes never
// match: they are laid with their top left corners together, and a pixel that only one has differs.
Comparison compareImages(const StraightImage& expected, const StraightImage& actual,
                         const protocol::Tolerances& tolerances);

// Zero below the picture.
inline int widthOfRow(const StraightImage& image, int y) {
  return y < image.height ? image.width : 0;
}

// The size that holds both.
PixelSize sizeAround(PixelSize first, PixelSize second);

}  // namespace offstage::renderer
