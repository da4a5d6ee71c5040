#include <algorithm>
#include <array>
#include <cmath>
#include <glm/common.hpp>
#include <glm/vec3.hpp>
#include <numbers>
#include <span>
#include <string_view>
#include <vector>

#include "renderer/analysis/placeholder.hpp"
#include "renderer/analysis/srgb.hpp"

namespace offstage::renderer {
namespace {

constexpr int kWavesAcross = 4;
constexpr int kWavesDown = 3;
using WaveStrengths = std::array<glm::dvec3, size_t{kWavesAcross} * kWavesDown>;

template <int kLength>
void appendBase83(std::string& text, int value) {
  constexpr std::string_view kDigits =
      "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz#$%*+,-.:;=?@[]^_{|}~";
  text.append(kLength, '0');
  for (auto digit = text.rbegin(); value > 0; ++digit, value /= 83) *digit = kDigits[value % 83];
}

// By pixel, and then by wave.
template <int kWaves>
std::vector<double> cosinesAlong(int length) {
  std::vector<double> cosines;
  for (int at = 0; at < length; ++at) {
    for (int wave = 0; wave < kWaves; ++wave) {
      cosines.push_back(std::cos(std::numbers::pi * wave * at / length));
    }
  }
  return cosines;
}

glm::dvec3 lightOverWhite(const uint8_t* pixel) {
  const auto channel = [&](int i) {
    return lightOfLevels()[255 - ((255 - pixel[i]) * pixel[3] + 127) / 255];
  };
  return {channel(0), channel(1), channel(2)};
}

// The first is the mean colour.
WaveStrengths waveStrengthsOf(const StraightImage& picture) {
  const std::vector<double> across = cosinesAlong<kWavesAcross>(picture.width);
  const std::vector<double> down = cosinesAlong<kWavesDown>(picture.height);
  const auto area = static_cast<double>(picture.size().area());
  WaveStrengths strengths{};
  for (int y = 0; y < picture.height; ++y) {
    std::array<glm::dvec3, kWavesAcross> row{};
    for (int x = 0; x < picture.width; ++x) {
      const glm::dvec3 light = lightOverWhite(picture.at(x, y));
      for (int i = 0; i < kWavesAcross; ++i) row[i] += light * across[x * kWavesAcross + i];
    }
    for (int i = 0; i < std::ssize(strengths); ++i) {
      const double scale = (i == 0 ? 1 : 2) / area;
      strengths[i] += row[i % kWavesAcross] * (down[y * kWavesDown + i / kWavesAcross] * scale);
    }
  }
  return strengths;
}

}  // namespace

std::string blurHash(const StraightImage& picture) {
  const WaveStrengths strengths = waveStrengthsOf(picture);
  const auto waves = std::span(strengths).subspan(1);
  double strongest = 0;
  for (const glm::dvec3& wave : waves) {
    strongest = std::max({strongest, std::abs(wave.x), std::abs(wave.y), std::abs(wave.z)});
  }
  const int range = std::clamp(static_cast<int>(std::floor(strongest * 166 - 0.5)), 0, 82);
  const auto step = [&](double strength) {
    const double share = strength * 166 / (range + 1);
    const double root = std::copysign(std::sqrt(std::abs(share)), share);
    return std::clamp(static_cast<int>(std::floor(root * 9 + 9.5)), 0, 18);
  };

  std::string hash;
  appendBase83<1>(hash, kWavesAcross - 1 + 9 * (kWavesDown - 1));
  appendBase83<1>(hash, range);
  const glm::dvec3& mean = strengths[0];
  appendBase83<4>(hash,
                  levelOfLight(mean.x) << 16 | levelOfLight(mean.y) << 8 | levelOfLight(mean.z));
  for (const glm::dvec3& wave : waves) {
    appendBase83<2>(hash, (step(wave.x) * 19 + step(wave.y)) * 19 + step(wave.z));
  }
  return hash;
}

}  // namespace offstage::renderer
