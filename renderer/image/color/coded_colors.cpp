#include "renderer/image/color/coded_colors.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "protocol/base/assert.hpp"
#include "renderer/image/color/color_spaces.hpp"

namespace offstage::renderer {
namespace {

constexpr int kBt2020Primaries = 9;
// Near black, one step is a fifth of an sRGB level.
constexpr int kStepsOfLight = 1 << 14;

std::vector<uint8_t> srgbLevelsOfLight() {
  std::vector<uint8_t> levels(kStepsOfLight + 1, 255);
  auto next = levels.begin();
  for (int level = 0; level < 255; ++level) {
    const double light = lightOfSignal(ColorCodes::kSrgbTransfer, (level + 0.5) / 255).value_or(0);
    const auto end = levels.begin() + static_cast<int>(std::ceil(light * kStepsOfLight));
    std::fill(next, end, level);
    next = end;
  }
  return levels;
}

}  // namespace

bool ColorCodes::areKnown() const { return hasPrimaries(primaries) && lightOfSignal(transfer, 1); }

std::optional<ColorCodes> readColorCodes(std::string_view bytes) {
  if (bytes.size() != 4) return std::nullopt;
  const auto byte = [&](size_t at) { return static_cast<uint8_t>(bytes[at]); };
  const ColorCodes codes{byte(0), byte(1), byte(3) == 1};
  if (!codes.areKnown() || byte(2) != 0 || byte(3) > 1) return std::nullopt;
  return codes;
}

CodedColorConverter::CodedColorConverter(const ColorCodes& codes, int bits)
    : isHlg_(codes.transfer == ColorCodes::kHlg), levelOfLight_(srgbLevelsOfLight()) {
  OFFSTAGE_ASSERT(codes.areKnown() && bits >= 8 && bits <= 16);
  const int largest = (1 << bits) - 1;
  const double black = codes.fullRange ? 0 : 16 << (bits - 8);
  const double white = codes.fullRange ? largest : 235 << (bits - 8);
  lightOfSample_.reserve(largest + 1);
  for (int sample = 0; sample <= largest; ++sample) {
    const double signal = std::clamp((sample - black) / (white - black), 0.0, 1.0);
    lightOfSample_.push_back(static_cast<float>(lightOfSignal(codes.transfer, signal).value_or(0)));
  }
  if (codes.isHdr()) toneMap_.emplace(codes.peakNits);
  toWide_ = betweenPrimaries(codes.primaries, kBt2020Primaries);
  toSrgb_ = betweenPrimaries(codes.isHdr() ? kBt2020Primaries : codes.primaries,
                             ColorCodes::kSrgbPrimaries);
}

glm::vec3 CodedColorConverter::toDisplay(glm::vec3 light) const {
  if (!toneMap_) return toSrgb_ * light;
  light = toWide_ * light;
  if (isHlg_) {
    // HLG gives the light of the scene, which BT.2100's display of 1,000 nits shows like this.
    constexpr glm::vec3 kLuminance{0.2627F, 0.678F, 0.0593F};
    constexpr auto kPeak = static_cast<float>(1000 / kReferenceWhiteNits);
    light *= kPeak * std::pow(std::max(glm::dot(light, kLuminance), 0.0F), 0.2F);
  }
  return toSrgb_ * (light * toneMap_->gainAt(std::max({light.r, light.g, light.b})));
}

template <typename Sample>
void CodedColorConverter::convertAll(std::span<const Sample> samples, uint8_t* pixels) const {
  const auto largest = static_cast<unsigned>(lightOfSample_.size() - 1);
  for (size_t at = 0; at + 4 <= samples.size(); at += 4) {
    const auto sample = [&](size_t i) { return std::min<unsigned>(samples[at + i], largest); };
    const glm::vec3 light = toDisplay(
        {lightOfSample_[sample(0)], lightOfSample_[sample(1)], lightOfSample_[sample(2)]});
    for (int i = 0; i < 3; ++i) {
      const float step = std::clamp(light[i], 0.0F, 1.0F) * kStepsOfLight + 0.5F;
      pixels[at + i] = levelOfLight_[static_cast<int>(step)];
    }
    pixels[at + 3] = (sample(3) * 255 + largest / 2) / largest;
  }
}

void CodedColorConverter::convert(std::span<const uint16_t> samples, uint8_t* pixels) const {
  convertAll(samples, pixels);
}

void CodedColorConverter::convert(std::span<const uint8_t> samples, uint8_t* pixels) const {
  convertAll(samples, pixels);
}

void convertToSrgb(StraightImage& image, const ColorCodes& codes) {
  if (!codes.isSrgb()) CodedColorConverter(codes, 8).convert(image.bytes, image.bytes.data());
}

}  // namespace offstage::renderer
