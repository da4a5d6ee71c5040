#include "renderer/image/ops/palette.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <tuple>

namespace offstage::renderer {
namespace {

// The eye is keenest in green. Colours are premultiplied about mid grey, which makes the errors
// over black and over white add up to a plain distance, with half the others' norm for alpha.
constexpr Shade kShadeScales{0.75F, 1, 0.6F, 0.69F};
constexpr float kMidGrey = 127.5F;

// Passing on all of an error makes worms, and passing on a large one scatters stray dots.
constexpr float kShareOfErrorKept = 0.85F;
constexpr float kLargestDitherError = 16;

}  // namespace

Shade shadeOf(Rgba8 color) {
  const float alpha = color[3] * (1.0F / 255);
  const auto level = [&](int i) { return (color[i] - kMidGrey) * alpha; };
  return Shade(level(0), level(1), level(2), color[3]) * kShadeScales;
}

Rgba8 colorOfShade(const Shade& shade) {
  const Shade plain = shade / kShadeScales;
  const auto byte = [](float v) {
    return static_cast<uint8_t>(std::clamp(std::lround(v), 0L, 255L));
  };
  if (byte(plain[3]) == 0) return {};
  const auto level = [&](int i) { return byte(plain[i] * 255 / plain[3] + kMidGrey); };
  return {level(0), level(1), level(2), byte(plain[3])};
}

Palette::Palette(std::vector<Rgba8> colors) : colors_(std::move(colors)) {
  std::ranges::sort(colors_, {}, [](Rgba8 c) { return std::tuple(c[3], c[1], c[0], c[2]); });
  colors_.erase(std::unique(colors_.begin(), colors_.end()), colors_.end());
  for (const Rgba8 color : colors_) shades_.push_back(shadeOf(color));
  for (const Shade& from : shades_) {
    std::vector<Neighbour>& others = neighbours_.emplace_back();
    for (const Shade& to : shades_) {
      others.push_back({squaredDistance(from, to), static_cast<uint8_t>(others.size())});
    }
    std::sort(others.begin(), others.end());
  }
}

uint8_t Palette::nearest(const Shade& shade, bool opaque, uint8_t guess) const {
  const auto allowed = [&](uint8_t index) { return !opaque || colors_[index][3] == 255; };
  if (!allowed(guess)) guess = colors_.size() - 1;
  uint8_t best = guess;
  float least = squaredDistance(shade, shades_[guess]);
  // An entry over twice as far from the guess as the shade is cannot be nearer than the guess.
  const float reach = 4 * least;
  for (const auto& [apart, index] : neighbours_[guess]) {
    if (apart >= reach) break;
    const float distance = squaredDistance(shade, shades_[index]);
    if (distance < least && allowed(index)) std::tie(best, least) = std::pair(index, distance);
  }
  return best;
}

// Floyd-Steinberg, along rows in alternating directions.
std::vector<uint8_t> Palette::indicesOf(const StraightImage& image) const {
  std::vector<uint8_t> indices(image.size().area());
  std::vector<Shade> owed(image.width + 2, Shade(0));
  std::vector<Shade> owedBelow = owed;
  uint8_t plain = 0;
  for (int y = 0; y < image.height; ++y) {
    const int step = y % 2 == 0 ? 1 : -1;
    for (int x = step > 0 ? 0 : image.width - 1; x >= 0 && x < image.width; x += step) {
      uint8_t& index = indices[static_cast<size_t>(y) * image.width + x];
      const Rgba8 color = visibleColorAt(image.at(x, y));
      const bool opaque = color[3] == 255;
      if (color != colors_[plain]) plain = nearest(shadeOf(color), opaque, plain);
      index = plain;
      if (color == colors_[plain]) continue;

      const int at = x + 1;
      const Shade wanted = shadeOf(color) + owed[at];
      index = nearest(wanted, opaque, plain);
      const Shade error = glm::clamp((wanted - shades_[index]) * kShareOfErrorKept,
                                     -kLargestDitherError, kLargestDitherError);
      owed[at + step] += error * (7.0F / 16);
      owedBelow[at - step] += error * (3.0F / 16);
      owedBelow[at] += error * (5.0F / 16);
      owedBelow[at + step] += error * (1.0F / 16);
    }
    std::swap(owed, owedBelow);
    std::ranges::fill(owedBelow, Shade(0));
  }
  return indices;
}

}  // namespace offstage::renderer
