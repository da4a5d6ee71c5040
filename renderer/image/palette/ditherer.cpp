#include "renderer/image/palette/ditherer.hpp"

#include <glm/common.hpp>

#include "protocol/base/assert.hpp"

namespace offstage::renderer {
namespace {

// Passing on all of an error makes wavy patterns, and passing on a large one scatters stray dots.
constexpr float kShareOfErrorKept = 0.85F;
constexpr float kLargestDitherError = 16;

}  // namespace

Ditherer::Ditherer(const Palette& palette, const StraightImage& image)
    : palette_(palette), image_(image), indices_(image.width), errors_(image.width) {}

// Rows run in alternating directions.
const uint8_t* Ditherer::nextRow() {
  OFFSTAGE_ASSERT(y_ < image_.height);
  // Locals, because writing a byte could change any member as far as the compiler knows.
  const int width = image_.width;
  const uint8_t* row = image_.row(y_);
  const Rgba8* colors = palette_.colors().data();
  uint8_t* indices = indices_.data();
  uint8_t undithered = undithered_;
  const int step = y_++ % 2 == 0 ? 1 : -1;
  for (int x = step > 0 ? 0 : width - 1; x >= 0 && x < width; x += step) {
    const Rgba8 color = visibleColorAt(row + size_t{4} * x);
    const bool opaque = color[3] == 255;
    if (color != colors[undithered])
      undithered = palette_.nearest(toPerceptual(color), opaque, undithered);
    indices[x] = undithered;
    if (color == colors[undithered]) continue;

    const PerceptualColor wanted = toPerceptual(color) + errors_.at(x);
    const uint8_t index = indices[x] = palette_.nearest(wanted, opaque, undithered);
    const PerceptualColor error =
        glm::clamp((wanted - palette_.perceptual(index)) * kShareOfErrorKept, -kLargestDitherError,
                   kLargestDitherError);
    errors_.passOn(error, x, step);
  }
  undithered_ = undithered;
  errors_.startNextRow();
  return indices;
}

}  // namespace offstage::renderer
