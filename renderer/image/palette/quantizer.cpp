#include "renderer/image/palette/quantizer.hpp"

#include <algorithm>
#include <bit>
#include <span>
#include <utility>

#include "protocol/model/output.hpp"

namespace offstage::renderer {
namespace {

constexpr size_t kMostColorSamples = 1 << 17;
constexpr int kPaletteRefinements = 5;

struct CountedColor {
  Rgba8 color;
  PerceptualColor perceptual;
  double count = 0;
};

// Sums over some colours.
struct Cluster {
  void add(const CountedColor& member) {
    const glm::dvec4 perceptual(member.perceptual);
    count += member.count;
    sum += perceptual * member.count;
    squares += perceptual * perceptual * member.count;
    if (!commonest || member.count > commonest->count) commonest = &member;
  }

  glm::dvec4 errorByAxis() const { return squares - sum * sum / count; }

  // A flat area keeps its exact colour, so that it needs no dithering.
  Rgba8 color() const {
    return 2 * commonest->count > count ? commonest->color
                                        : fromPerceptual(PerceptualColor(sum / count));
  }

  double count = 0;
  glm::dvec4 sum{0};
  glm::dvec4 squares{0};
  const CountedColor* commonest = nullptr;
};

struct ColorBox {
  explicit ColorBox(std::span<CountedColor> members) : counted(members) {
    for (const CountedColor& member : counted) cluster.add(member);
    if (counted.size() > 1) error = glm::dot(cluster.errorByAxis(), glm::dvec4(1));
  }

  // At the mean of the axis along which they vary most.
  std::pair<ColorBox, ColorBox> halves() const {
    const glm::dvec4 errors = cluster.errorByAxis();
    int axis = 0;
    for (int i = 1; i < 4; ++i) axis = errors[i] > errors[axis] ? i : axis;
    const double mean = cluster.sum[axis] / cluster.count;
    const auto isLow = [&](const CountedColor& member) { return member.perceptual[axis] < mean; };
    const size_t high = std::ranges::partition(counted, isLow).size();
    const size_t cut = std::clamp<size_t>(counted.size() - high, 1, counted.size() - 1);
    return {ColorBox(counted.first(cut)), ColorBox(counted.subspan(cut))};
  }

  std::span<CountedColor> counted;
  Cluster cluster;
  double error = -1;  // Negative if it cannot be cut.
};

std::vector<CountedColor> countColors(std::vector<uint32_t> samples) {
  std::ranges::sort(samples);
  std::vector<CountedColor> counted;
  for (const uint32_t sample : samples) {
    const auto color = std::bit_cast<Rgba8>(sample);
    if (counted.empty() || counted.back().color != color) {
      counted.push_back({color, toPerceptual(color)});
    }
    ++counted.back().count;
  }
  return counted;
}

// Starts with a box for each kind of alpha, and keeps cutting the one with the most error.
Palette paletteBySplitting(std::span<CountedColor> counted, size_t colors) {
  std::vector<ColorBox> boxes;
  for (const int alpha : {0, 255, -1}) {
    const auto belongs = [&](const CountedColor& member) {
      return alpha < 0 || member.color[3] == alpha;
    };
    const size_t count = counted.size() - std::ranges::partition(counted, belongs).size();
    if (count > 0 && boxes.size() < colors) boxes.emplace_back(counted.first(count));
    counted = counted.subspan(count);
  }
  while (boxes.size() < colors) {
    ColorBox& worst = *std::ranges::max_element(boxes, {}, &ColorBox::error);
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
Palette refinedPalette(const Palette& palette, std::span<CountedColor> counted) {
  std::vector<Rgba8> entries = palette.colors();
  std::vector<Cluster> clusters(entries.size());
  uint8_t entry = 0;
  for (const CountedColor& member : counted) {
    entry = palette.nearest(member.perceptual, member.color[3] == 255, entry);
    const uint8_t alpha = entries[entry][3];
    if (alpha == member.color[3] || (alpha != 0 && alpha != 255)) clusters[entry].add(member);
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
    if (color[3] == 0 || color[3] == 255) clearAndOpaque_[color[3] / 255] = packed;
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
  for (const auto& pixel : clearAndOpaque_) {
    if (pixel) samples.push_back(*pixel);
  }
  std::vector<CountedColor> counted = countColors(std::move(samples));
  Palette palette = paletteBySplitting(counted, colors);
  if (std::ssize(counted) <= colors) return palette;
  for (int round = 0; round < kPaletteRefinements; ++round) {
    palette = refinedPalette(palette, counted);
  }
  return palette;
}

}  // namespace offstage::renderer
