#include "renderer/image/ops/quantizer.hpp"

#include <algorithm>
#include <bit>
#include <span>
#include <utility>

#include "protocol/model/output.hpp"

namespace offstage::renderer {
namespace {

constexpr size_t kMostColorSamples = 1 << 17;
constexpr int kPaletteRefinements = 5;

struct Swatch {
  Rgba8 color;
  Shade shade;
  double count = 0;
};

// Sums over some swatches.
struct Cluster {
  void add(const Swatch& swatch) {
    const glm::dvec4 shade(swatch.shade);
    count += swatch.count;
    sum += shade * swatch.count;
    squares += shade * shade * swatch.count;
    if (!commonest || swatch.count > commonest->count) commonest = &swatch;
  }

  glm::dvec4 errorByAxis() const { return squares - sum * sum / count; }

  // A flat area keeps its exact colour, so that it needs no dithering.
  Rgba8 color() const {
    return 2 * commonest->count > count ? commonest->color : colorOfShade(Shade(sum / count));
  }

  double count = 0;
  glm::dvec4 sum{0};
  glm::dvec4 squares{0};
  const Swatch* commonest = nullptr;
};

struct SwatchBox {
  explicit SwatchBox(std::span<Swatch> members) : swatches(members) {
    for (const Swatch& swatch : swatches) cluster.add(swatch);
    if (swatches.size() > 1) error = glm::dot(cluster.errorByAxis(), glm::dvec4(1));
  }

  // At the mean of the axis along which they vary most.
  std::pair<SwatchBox, SwatchBox> halves() const {
    const glm::dvec4 errors = cluster.errorByAxis();
    int axis = 0;
    for (int i = 1; i < 4; ++i) axis = errors[i] > errors[axis] ? i : axis;
    const double mean = cluster.sum[axis] / cluster.count;
    const auto isLow = [&](const Swatch& swatch) { return swatch.shade[axis] < mean; };
    const size_t high = std::ranges::partition(swatches, isLow).size();
    const size_t cut = std::clamp<size_t>(swatches.size() - high, 1, swatches.size() - 1);
    return {SwatchBox(swatches.first(cut)), SwatchBox(swatches.subspan(cut))};
  }

  std::span<Swatch> swatches;
  Cluster cluster;
  double error = -1;  // Negative if it cannot be cut.
};

std::vector<Swatch> swatchesOf(std::vector<uint32_t> samples) {
  std::ranges::sort(samples);
  std::vector<Swatch> swatches;
  for (const uint32_t sample : samples) {
    const auto color = std::bit_cast<Rgba8>(sample);
    if (swatches.empty() || swatches.back().color != color) {
      swatches.push_back({color, shadeOf(color)});
    }
    ++swatches.back().count;
  }
  return swatches;
}

// Starts with a box for each kind of alpha, and keeps cutting the one with the most error.
Palette paletteByCutting(std::span<Swatch> swatches, size_t colors) {
  std::vector<SwatchBox> boxes;
  for (const int alpha : {0, 255, -1}) {
    const auto belongs = [&](const Swatch& swatch) {
      return alpha < 0 || swatch.color[3] == alpha;
    };
    const size_t count = swatches.size() - std::ranges::partition(swatches, belongs).size();
    if (count > 0 && boxes.size() < colors) boxes.emplace_back(swatches.first(count));
    swatches = swatches.subspan(count);
  }
  while (boxes.size() < colors) {
    SwatchBox& worst = *std::ranges::max_element(boxes, {}, &SwatchBox::error);
    if (worst.error < 0) break;
    const auto [low, high] = worst.halves();
    worst = low;
    boxes.push_back(high);
  }
  std::vector<Rgba8> entries(boxes.size());
  std::ranges::transform(boxes, entries.begin(), [](auto& box) { return box.cluster.color(); });
  return Palette(std::move(entries));
}

// A round of k-means. Transparent and opaque entries stay so.
Palette refinedPalette(const Palette& palette, std::span<Swatch> swatches) {
  std::vector<Rgba8> entries = palette.colors();
  std::vector<Cluster> clusters(entries.size());
  uint8_t entry = 0;
  for (const Swatch& swatch : swatches) {
    entry = palette.nearest(swatch.shade, swatch.color[3] == 255, entry);
    const uint8_t alpha = entries[entry][3];
    if (alpha == swatch.color[3] || (alpha != 0 && alpha != 255)) clusters[entry].add(swatch);
  }
  for (size_t i = 0; i < entries.size(); ++i) {
    if (clusters[i].count > 0) entries[i] = clusters[i].color();
  }
  return Palette(std::move(entries));
}

}  // namespace

void Quantizer::noteDistinctColors(const StraightImage& image) {
  std::optional<uint32_t> previous;
  for (size_t at = 0; at < image.bytes.size(); at += 4) {
    const Rgba8 color = visibleColorAt(&image.bytes[at]);
    const auto packed = std::bit_cast<uint32_t>(color);
    if (std::exchange(previous, packed) == packed) continue;
    if (distinct_.size() <= protocol::kMostColors) distinct_.insert(packed);
    if (color[3] == 0 || color[3] == 255) extremes_[color[3] / 255] = packed;
  }
}

void Quantizer::add(const StraightImage& image) {
  noteDistinctColors(image);
  const size_t pixels = image.size().area();
  for (; nextSample_ < pixels; nextSample_ += 1 + random_() % (2 * meanGap_ - 1)) {
    samples_.push_back(std::bit_cast<uint32_t>(visibleColorAt(&image.bytes[4 * nextSample_])));
    if (samples_.size() < kMostColorSamples) continue;
    for (size_t i = 0; i < kMostColorSamples / 2; ++i) {
      samples_[i] = samples_[2 * i + random_() % 2];
    }
    samples_.resize(kMostColorSamples / 2);
    meanGap_ *= 2;
  }
  nextSample_ -= pixels;
}

Palette Quantizer::palette(int colors) const {
  std::vector<uint32_t> samples = samples_;
  samples.insert(samples.end(), distinct_.begin(), distinct_.end());
  for (const auto& extreme : extremes_) {
    if (extreme) samples.push_back(*extreme);
  }
  std::vector<Swatch> swatches = swatchesOf(std::move(samples));
  Palette palette = paletteByCutting(swatches, colors);
  if (std::ssize(swatches) <= colors) return palette;
  for (int round = 0; round < kPaletteRefinements; ++round) {
    palette = refinedPalette(palette, swatches);
  }
  return palette;
}

}  // namespace offstage::renderer
