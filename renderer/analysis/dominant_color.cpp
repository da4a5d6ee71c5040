#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <vector>

#include "renderer/analysis/placeholder.hpp"

namespace offstage::renderer {
namespace {

constexpr int kLevelsInBin = 16;
constexpr int kBinsOnSide = 256 / kLevelsInBin + 2;  // With an empty one at each end.
constexpr std::array kBinSteps{kBinsOnSide * kBinsOnSide, kBinsOnSide, 1};

int binOfColor(const uint8_t* pixel) {
  int bin = 0;
  for (int channel = 0; channel < 3; ++channel) {
    bin += (pixel[channel] / kLevelsInBin + 1) * kBinSteps[channel];
  }
  return bin;
}

// Of the 27 bins around one, whose edges would otherwise split a shaded surface between them.
int64_t weightAround(const std::vector<int64_t>& bins, int bin) {
  int64_t sum = 0;
  for (int i = 0; i < 27; ++i) {
    sum += bins[bin + (i / 9 - 1) * kBinSteps[0] + (i / 3 % 3 - 1) * kBinSteps[1] + i % 3 - 1];
  }
  return sum;
}

}  // namespace

std::string dominantColor(const StraightImage& picture) {
  std::vector<int64_t> bins(size_t{kBinsOnSide} * kBinsOnSide * kBinsOnSide);
  const std::vector<uint8_t>& bytes = picture.bytes;
  for (size_t i = 0; i < bytes.size(); i += 4) bins[binOfColor(&bytes[i])] += bytes[i + 3];

  // A bin counts for a little more than its neighbours, so that a flat colour beats its fringe.
  int best = 0;
  int64_t bestWeight = 0;
  for (int bin = 0; bin < std::ssize(bins); ++bin) {
    const int64_t weight = bins[bin] > 0 ? 4 * weightAround(bins, bin) + bins[bin] : 0;
    if (weight <= bestWeight) continue;
    best = bin;
    bestWeight = weight;
  }
  if (bestWeight == 0) return "#ffffff";

  // The median gives a flat colour exactly.
  std::string hex = "#";
  for (size_t channel = 0; channel < 3; ++channel) {
    std::vector<uint8_t> levels;
    for (size_t i = 0; i < bytes.size(); i += 4) {
      if (bytes[i + 3] > 0 && binOfColor(&bytes[i]) == best) levels.push_back(bytes[i + channel]);
    }
    const auto middle = levels.begin() + std::ssize(levels) / 2;
    std::ranges::nth_element(levels, middle);
    hex += fmt::format("{:02x}", *middle);
  }
  return hex;
}

}  // namespace offstage::renderer
