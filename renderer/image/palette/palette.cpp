#include "renderer/image/palette/palette.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <tuple>

#include "protocol/base/assert.hpp"
#include "protocol/model/output.hpp"

namespace offstage::renderer {
namespace {

// Green weighs most, as the eye is most sensitive to it. Colours are premultiplied about mid grey,
// and alpha's weight is half the length of the other three. The squared distance of two colours is
// then the mean of their squared errors over black and over white.
constexpr PerceptualColor kPerceptualScales{0.75F, 1, 0.6F, 0.69F};
constexpr float kMidGrey = 127.5F;

// A stable radix sort, as positive floats are in the order of their bits. Each frame of a GIF makes
// several palettes, and comparing took a third of its time.
template <typename Neighbour>
void sortByDistance(std::vector<Neighbour>& list, std::vector<Neighbour>& spare) {
  for (int shift = 0; shift < 32; shift += 8) {
    const auto digit = [&](const Neighbour& one) {
      return std::bit_cast<uint32_t>(one.squaredDistance) >> shift & 255;
    };
    std::array<uint16_t, 256> starts{};
    for (const Neighbour& one : list) ++starts[digit(one)];
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), uint16_t{0});
    for (const Neighbour& one : list) spare[starts[digit(one)]++] = one;
    std::swap(list, spare);
  }
}

}  // namespace

PerceptualColor toPerceptual(Rgba8 color) {
  const float alpha = color[3] * (1.0F / 255);
  const auto level = [&](int i) { return (color[i] - kMidGrey) * alpha; };
  return PerceptualColor(level(0), level(1), level(2), color[3]) * kPerceptualScales;
}

Rgba8 fromPerceptual(const PerceptualColor& color) {
  const PerceptualColor plain = color / kPerceptualScales;
  const auto byte = [](float v) {
    return static_cast<uint8_t>(std::clamp(std::lround(v), 0L, 255L));
  };
  if (byte(plain[3]) == 0) return {};
  const auto level = [&](int i) { return byte(plain[i] * 255 / plain[3] + kMidGrey); };
  return {level(0), level(1), level(2), byte(plain[3])};
}

Palette::Palette(std::vector<Rgba8> colors) : colors_(std::move(colors)) {
  OFFSTAGE_ASSERT(!colors_.empty() && colors_.size() <= protocol::kMostColors);
  std::ranges::sort(colors_, {}, [](Rgba8 c) { return std::tuple(c[3], c[1], c[0], c[2]); });
  colors_.erase(std::unique(colors_.begin(), colors_.end()), colors_.end());
  for (const Rgba8 color : colors_) perceptual_.push_back(toPerceptual(color));
  std::vector<Neighbour> spare(colors_.size());
  for (const PerceptualColor& from : perceptual_) {
    std::vector<Neighbour>& others = neighbours_.emplace_back();
    others.reserve(colors_.size());
    for (const PerceptualColor& to : perceptual_) {
      others.push_back({squaredDistance(from, to), static_cast<uint8_t>(others.size())});
    }
    sortByDistance(others, spare);
  }
}

uint8_t Palette::nearest(const PerceptualColor& target, bool opaque, uint8_t guess) const {
  const auto allowed = [&](uint8_t index) { return !opaque || colors_[index][3] == 255; };
  if (!allowed(guess)) guess = colors_.size() - 1;
  uint8_t best = guess;
  float least = squaredDistance(target, perceptual_[guess]);
  // An entry over twice as far from the guess as the target is cannot be nearer than the guess.
  const float reach = 4 * least;
  for (const auto& [apart, index] : neighbours_[guess]) {
    if (apart >= reach) break;
    const float distance = squaredDistance(target, perceptual_[index]);
    if (distance < least && allowed(index)) std::tie(best, least) = std::pair(index, distance);
  }
  return best;
}

}  // namespace offstage::renderer
