#include "renderer/analysis/saliency.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec4.hpp>
#include <limits>

#include "renderer/analysis/shades.hpp"

namespace offstage::renderer {
namespace {

using Cue = std::vector<float>;  // A value for each cell.

// Twice over a box of three cells each way.
void smoothCue(Cue& cue, PixelSize size) {
  const auto pass = [&](bool across) {
    const int lines = across ? size.height : size.width;
    const int length = across ? size.width : size.height;
    const int step = across ? 1 : size.width;
    for (int line = 0; line < lines; ++line) {
      float* cell = &cue[across ? line * size.width : line];
      float before = *cell;
      for (int i = 0; i < length; ++i, cell += i < length ? step : 0) {
        const float own = *cell;
        *cell = (before + own + (i + 1 < length ? cell[step] : own)) / 3;
        before = own;
      }
    }
  };
  for (int round = 0; round < 2; ++round) {
    pass(true);
    pass(false);
  }
}

// Leaves what stands above the cue's usual level, with its peak near 1. A cue whose peak is no
// more than `faint` stays small, so that noise is not taken for a subject.
Cue standingOut(Cue cue, PixelSize size, float faint) {
  smoothCue(cue, size);
  Cue sorted = cue;
  const auto middle = sorted.begin() + std::ssize(sorted) / 2;
  std::ranges::nth_element(sorted, middle);
  const float usual = *middle;
  const float peak = std::ranges::max(cue);
  for (float& value : cue) value = std::max(0.0F, value - usual) / (peak + faint);
  return cue;
}

// A backdrop reaches the picture's edge through like colours, and a subject does not. This is the
// least range of colour on any path to the edge: the minimum barrier distance, by raster scans.
Cue enclosure(const ShadeGrid& grid) {
  const auto [width, height] = grid.size;
  std::vector<Shade> lowest = grid.shades;
  std::vector<Shade> highest = grid.shades;
  Cue barrier(grid.shades.size(), 0);
  for (int y = 1; y < height - 1; ++y) {
    std::fill_n(&barrier[y * width + 1], std::max(0, width - 2), std::numeric_limits<float>::max());
  }
  const auto reach = [&](int cell, int from) {
    const Shade low = glm::min(lowest[from], grid.shades[cell]);
    const Shade high = glm::max(highest[from], grid.shades[cell]);
    const float range = glm::length(high - low);
    if (range >= barrier[cell]) return;
    barrier[cell] = range;
    lowest[cell] = low;
    highest[cell] = high;
  };
  for (const int way : {1, -1, 1}) {
    for (int y = 1; y < height - 1; ++y) {
      for (int x = 1; x < width - 1; ++x) {
        const int cell = way > 0 ? y * width + x : (height - y) * width - 1 - x;
        reach(cell, cell - way);
        reach(cell, cell - way * width);
      }
    }
  }
  return barrier;
}

// A subject's colours are unlike the rest, and gathered in one place.
Cue rarity(const ShadeGrid& grid) {
  constexpr float kMostContrast = 0.4F;
  constexpr float kLikeDistance = 0.12F;
  constexpr float kSpreadPenalty = 14;
  const ShadeGroups grouped = groupShades(grid);
  std::vector<float> scores;
  for (const ShadeGroup& group : grouped.groups) {
    float contrast = 0;
    float alike = 0;
    glm::vec2 place{};
    glm::vec2 squaredPlace{};
    for (const ShadeGroup& other : grouped.groups) {
      const float distance = glm::distance(group.shade, other.shade);
      contrast += other.share * std::min(distance, kMostContrast);
      const float likeness = other.share * std::max(0.0F, 1 - distance / kLikeDistance);
      alike += likeness;
      place += likeness * other.place;
      squaredPlace += likeness * other.squaredPlace;
    }
    const glm::vec2 spread = squaredPlace / alike - place * place / (alike * alike);
    scores.push_back(contrast * std::exp(-kSpreadPenalty * (spread.x + spread.y)));
  }
  Cue cue;
  for (const int group : grouped.groupOfCell) cue.push_back(scores[group]);
  return cue;
}

// What is in focus has fine detail. The lesser of the two directions counts, so that a horizon or
// a pole has none.
Cue sharpness(const ShadeGrid& fine, PixelSize size) {
  Cue across(size.area());
  Cue down(size.area());
  const int width = fine.size.width;
  for (int y = 1; y < fine.size.height - 1; ++y) {
    for (int x = 1; x < width - 1; ++x) {
      const Shade* at = &fine.shades[y * width + x];
      const int cell = y / 2 * size.width + x / 2;
      across[cell] += glm::length(at[-1] + at[1] - 2.0F * *at) / 4;
      down[cell] += glm::length(at[-width] + at[width] - 2.0F * *at) / 4;
    }
  }
  smoothCue(across, size);
  smoothCue(down, size);
  std::ranges::transform(across, down, across.begin(), std::ranges::min);
  return across;
}

// Skin of every tone has much the same hue, and a chroma in step with its lightness.
Cue skin(const ShadeGrid& grid) {
  Cue cue;
  for (const Shade& shade : grid.shades) {
    const float lightness = std::max(shade.x, 0.3F);
    const float red = (shade.y / lightness - 0.15F) / 0.11F;
    const float hue = (std::atan2(shade.z, shade.y) - 0.85F) / 0.45F;
    cue.push_back(shade.x < 0.25F ? 0 : std::max(0.0F, 1 - red * red - hue * hue));
  }
  return cue;
}

}  // namespace

PixelSize saliencyInputSize(Size picture) {
  constexpr double kCells = 4096;
  const double aspect = std::clamp(picture.width / picture.height, 1.0 / 64, 64.0);
  const auto side = [](double ratio) {
    return 2 * static_cast<int>(std::lround(std::sqrt(kCells * ratio)));
  };
  return {side(aspect), side(1 / aspect)};
}

// The numbers were set by eye on photos, and on the "tuned" set of
// tests/benchmark/inputs/subjects.py.
SaliencyMap saliencyOf(const PremultipliedImage& picture) {
  OFFSTAGE_ASSERT(picture.width % 2 == 0 && picture.height % 2 == 0 && !picture.bytes.empty());
  const ShadeGrid fine = shadesOf(picture);
  const ShadeGrid grid = halved(fine);
  const Cue enclosed = standingOut(enclosure(grid), grid.size, 0.1F);
  const Cue rare = standingOut(rarity(grid), grid.size, 0.05F);
  const Cue sharp = standingOut(sharpness(fine, grid.size), grid.size, 0.02F);
  const Cue skinLike = standingOut(skin(grid), grid.size, 0.3F);
  SaliencyMap map{grid.size, {}};
  for (size_t i = 0; i < grid.shades.size(); ++i) {
    const float object = enclosed[i] + rare[i] + sharp[i];
    const float sum = object + (object + 0.3F) * 1.5F * skinLike[i];
    // Squared, so that one place where the cues agree outweighs a wide and faint texture.
    map.cells.push_back(sum * sum);
  }
  return map;
}

}  // namespace offstage::renderer
