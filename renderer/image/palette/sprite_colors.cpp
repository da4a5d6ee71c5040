#include "renderer/image/palette/sprite_colors.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "renderer/image/palette/ditherer.hpp"
#include "renderer/image/palette/quantizer.hpp"

namespace offstage::renderer {
namespace {

// All are distances between PerceptualColors.
// An error up to this makes no band that can be seen, so it is not passed on.
constexpr float kUnseenError = 1.5F;
constexpr float kLargestPassedError = 12;
// A pixel this unlike a neighbour is on an edge or in a texture, which hides its error.
constexpr float kRoughContrast = 10;
// What a pixel may add to its squared error to repeat a neighbour, where it is smooth and rough.
constexpr float kSmoothAllowance = 1;
constexpr float kRoughAllowance = 8;

class SpriteDitherer {
 public:
  SpriteDitherer(const StraightImage& image, const Palette& palette)
      : image_(image), palette_(palette), indices_(image.width), errors_(image.width) {}

  void paintRow(int y, uint8_t* out) {
    for (int x = 0; x < image_.width; ++x, out += 4) {
      indices_[x] = indexAt(x, y);
      std::memcpy(out, palette_.colors()[indices_[x]].data(), 4);
    }
    errors_.startNextRow();
  }

 private:
  uint8_t indexAt(int x, int y) {
    const Rgba8 color = visibleColorAt(image_.at(x, y));
    if (color == palette_.colors()[nearest_]) return nearest_;
    const bool opaque = color[3] == 255;
    const PerceptualColor exact = toPerceptual(color);
    nearest_ = palette_.nearest(exact, opaque, nearest_);
    if (color == palette_.colors()[nearest_]) return nearest_;

    const float roughness = roughnessAt(x, y, exact);
    const PerceptualColor wanted = exact + errors_.at(x) * (1 - roughness);
    uint8_t index = palette_.nearest(wanted, opaque, nearest_);
    // Deflate stores a repeat of the pixel before or above in far fewer bits.
    float least = squaredDistance(wanted, palette_.perceptual(index)) +
                  std::lerp(kSmoothAllowance, kRoughAllowance, roughness);
    for (const uint8_t other : {indices_[std::max(x - 1, 0)], indices_[x]}) {
      const float distance = squaredDistance(wanted, palette_.perceptual(other));
      if (distance >= least || (opaque && palette_.colors()[other][3] != 255)) continue;
      std::tie(index, least) = std::pair(other, distance - kSmoothAllowance);
    }
    passOn((wanted - palette_.perceptual(index)) * (1 - roughness), x);
    return index;
  }

  // From 0 to 1.
  float roughnessAt(int x, int y, const PerceptualColor& color) const {
    float most = 0;
    for (const auto& [right, down] : {std::pair(-1, 0), {1, 0}, {0, -1}, {0, 1}}) {
      const uint8_t* other = image_.at(std::clamp(x + right, 0, image_.width - 1),
                                       std::clamp(y + down, 0, image_.height - 1));
      most = std::max(most, squaredDistance(color, toPerceptual(visibleColorAt(other))));
    }
    return std::min(most / (kRoughContrast * kRoughContrast), 1.0F);
  }

  void passOn(PerceptualColor error, int x) {
    const float size = glm::length(error);
    if (size <= kUnseenError) return;
    error *= std::min(size - kUnseenError, kLargestPassedError) / size;
    errors_.passOn(error, x, 1);
  }

  const StraightImage& image_;
  const Palette& palette_;
  uint8_t nearest_ = 0;
  std::vector<uint8_t> indices_;  // Of this row so far, and after that of the row above.
  CarriedErrors errors_;
};

}  // namespace

StraightImage withFewerColors(const StraightImage& image, int colors) {
  Quantizer quantizer;
  quantizer.add(image);
  const Palette palette = quantizer.palette(colors);
  StraightImage result(image.size());
  SpriteDitherer ditherer(image, palette);
  for (int y = 0; y < image.height; ++y) ditherer.paintRow(y, result.row(y));
  return result;
}

}  // namespace offstage::renderer
