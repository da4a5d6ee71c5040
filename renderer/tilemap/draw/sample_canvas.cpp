#include "renderer/tilemap/draw/sample_canvas.hpp"

#include <bit>

namespace offstage::renderer {
namespace {

using PixelValue = std::array<int, 4>;

// A sample's place in its block is scattered. At a steady pitch, it would meet the same pixel of
// every tile, and a thin thing would always or never be seen.
std::vector<int> samplePlaces(int from, int to, int stride) {
  std::vector<int> places;
  for (int start = from; start < to; start += stride) {
    uint32_t mixed = static_cast<uint32_t>(start) * 0x9E3779B1U;
    mixed = (mixed ^ mixed >> 15) * 0x85EBCA6BU;
    const auto room = static_cast<uint32_t>(std::min(stride, to - start));
    places.push_back(start + static_cast<int>((mixed ^ mixed >> 16) % room));
  }
  return places;
}

int firstSampleFrom(const std::vector<int>& places, int start, int stride, int edge) {
  const int count = static_cast<int>(places.size());
  const int block = edge <= start ? 0 : (edge - start) >> std::countr_zero(unsigned(stride));
  return block >= count ? count : block + (places[block] < edge ? 1 : 0);
}

PixelValue valueAt(const uint8_t* pixel) { return {pixel[0], pixel[1], pixel[2], pixel[3]}; }

// The same colour at another alpha.
PixelValue withAlpha(const PixelValue& color, int alpha) {
  if (color[3] == alpha || color[3] == 0) return color;
  const auto scaled = [&](int channel) { return (channel * alpha + color[3] / 2) / color[3]; };
  return {scaled(color[0]), scaled(color[1]), scaled(color[2]), alpha};
}

PixelValue bilinearAt(const PixelWindow& window, Vec2 point) {
  const double x = std::clamp(point.x - 0.5, 0.0, window.size.width - 1.0);
  const double y = std::clamp(point.y - 0.5, 0.0, window.size.height - 1.0);
  const auto column = static_cast<int>(x);
  const auto row = static_cast<int>(y);
  const auto across = static_cast<int>((x - column) * 256);
  const auto down = static_cast<int>((y - row) * 256);
  const uint8_t* upper = window.at(column, row);
  const uint8_t* lower = window.at(column, down > 0 ? row + 1 : row);
  const int next = across > 0 ? 4 : 0;
  PixelValue mixed;
  for (int i = 0; i < 4; ++i) {
    const int top = upper[i] * (256 - across) + upper[i + next] * across;
    const int bottom = lower[i] * (256 - across) + lower[i + next] * across;
    mixed[i] = (top * (256 - down) + bottom * down + (1 << 15)) >> 16;
  }
  return mixed;
}

// Tints pixels and lays them over others.
class TintedOver {
 public:
  explicit TintedOver(const Color& tint) : plain_(tint == kWhite) {
    const auto fixed = [](float share) { return static_cast<int>(share * (1 << 16)); };
    factors_ = {fixed(tint.r * tint.a), fixed(tint.g * tint.a), fixed(tint.b * tint.a),
                fixed(tint.a)};
  }

  void operator()(PixelValue color, uint8_t* under) const {
    if (color[3] == 0) return;
    if (!plain_) {
      for (int i = 0; i < 4; ++i) color[i] = (color[i] * factors_[i] + (1 << 15)) >> 16;
    }
    const int rest = 255 - color[3];
    if (rest != 0) {
      for (int i = 0; i < 4; ++i) color[i] += (under[i] * rest + 127) / 255;
    }
    for (int i = 0; i < 4; ++i) under[i] = static_cast<uint8_t>(color[i]);
  }

 private:
  bool plain_;
  PixelValue factors_;
};

int wrappedInto(int at, int length) { return (at % length + length) % length; }

}  // namespace

SampleCanvas::SampleCanvas(const MapSamples& samples)
    : samples_(samples),
      xs_(samplePlaces(samples.area.left, samples.area.right, samples.stride.width)),
      ys_(samplePlaces(samples.area.top, samples.area.bottom, samples.stride.height)),
      halvings_(std::countr_zero(unsigned(std::min(samples.stride.width, samples.stride.height)))),
      image_(samples.size()) {}

PixelRect SampleCanvas::samplesIn(const PixelRect& rect) const {
  const auto& [area, stride, smooth] = samples_;
  return {firstSampleFrom(xs_, area.left, stride.width, rect.left),
          firstSampleFrom(ys_, area.top, stride.height, rect.top),
          firstSampleFrom(xs_, area.left, stride.width, rect.right),
          firstSampleFrom(ys_, area.top, stride.height, rect.bottom)};
}

void SampleCanvas::fill(const PixelRect& rect, const Color& color) {
  const PixelRect samples = samplesIn(rect);
  std::array<uint8_t, 4> pixel{};
  const TintedOver over(color);
  over({255, 255, 255, 255}, pixel.data());
  for (int j = samples.top; j < samples.bottom; ++j) {
    for (int i = samples.left; i < samples.right; ++i)
      std::memcpy(image_.at(i, j), pixel.data(), 4);
  }
}

void SampleCanvas::draw(const Stamp& stamp, int x, int y) {
  const PixelRect samples = samplesIn(stamp.bounds.moved(x, y));
  if (samples.empty()) return;
  if (!stamp.copies) return filterSamples(stamp, x, y, samples);
  const bool upright = stamp.toPicture.a == 1 && stamp.toPicture.d == 1;
  if (upright && !stamp.repeats && samples_.stride == PixelSize{1, 1}) {
    return copyRows(stamp, x, y, samples);
  }
  copySamples(stamp, x, y, samples);
}

void SampleCanvas::copyRows(const Stamp& stamp, int x, int y, const PixelRect& samples) {
  const PixelWindow tile = stamp.picture->pixels(0);
  const TintedOver over(stamp.tint);
  const int column = xs_[samples.left] - x + static_cast<int>(stamp.toPicture.e);
  for (int j = samples.top; j < samples.bottom; ++j) {
    const uint8_t* from = tile.at(column, ys_[j] - y + static_cast<int>(stamp.toPicture.f));
    uint8_t* to = image_.at(samples.left, j);
    for (int i = samples.width(); i > 0; --i, from += 4, to += 4) over(valueAt(from), to);
  }
}

void SampleCanvas::copySamples(const Stamp& stamp, int x, int y, const PixelRect& samples) {
  const PixelWindow whole = stamp.picture->pixels(0);
  const PixelWindow shrunk = stamp.picture->pixels(halvings_);
  const bool keepsAlpha = stamp.sharpAlpha && shrunk.halvings > 0;
  const TintedOver over(stamp.tint);
  const auto acrossU = static_cast<int>(stamp.toPicture.a);
  const auto acrossV = static_cast<int>(stamp.toPicture.b);
  for (int j = samples.top; j < samples.bottom; ++j) {
    const Vec2 start = stamp.toPicture.apply({0.5 - x, ys_[j] + 0.5 - y});
    const auto startU = static_cast<int>(start.x - 0.5);
    const auto startV = static_cast<int>(start.y - 0.5);
    uint8_t* to = image_.at(samples.left, j);
    for (int i = samples.left; i < samples.right; ++i, to += 4) {
      int u = startU + acrossU * xs_[i];
      int v = startV + acrossV * xs_[i];
      if (stamp.repeats) {
        u = wrappedInto(u, whole.size.width);
        v = wrappedInto(v, whole.size.height);
      }
      const PixelValue color = valueAt(shrunk.at(u >> shrunk.halvings, v >> shrunk.halvings));
      over(keepsAlpha ? withAlpha(color, whole.at(u, v)[3]) : color, to);
    }
  }
}

void SampleCanvas::filterSamples(const Stamp& stamp, int x, int y, const PixelRect& samples) {
  // Edges often pass through the centres of pixels, where rounding errors would choose the side.
  constexpr double kCenter = 0.5 - 1.0 / 1024;
  const Vec2 scales = stamp.toPicture.axisScales();
  const double pitch =
      std::min(scales.x * samples_.stride.width, scales.y * samples_.stride.height);
  const bool smooth = samples_.smooth || halvings_ > 0;
  const PixelWindow whole = stamp.picture->pixels(0);
  const PixelWindow shrunk =
      stamp.picture->pixels(smooth && pitch > 2 ? std::ilogb(0.75 * pitch) : 0);
  const double toShrunk = std::ldexp(1, -shrunk.halvings);
  const TintedOver over(stamp.tint);
  for (int j = samples.top; j < samples.bottom; ++j) {
    for (int i = samples.left; i < samples.right; ++i) {
      const Vec2 at = stamp.toPicture.apply({xs_[i] - x + kCenter, ys_[j] - y + kCenter});
      const bool inside =
          at.x >= 0 && at.y >= 0 && at.x < whole.size.width && at.y < whole.size.height;
      if (!inside) continue;
      const uint8_t* nearest = whole.at(static_cast<int>(at.x), static_cast<int>(at.y));
      const PixelValue color = smooth ? bilinearAt(shrunk, at * toShrunk) : valueAt(nearest);
      over(stamp.sharpAlpha ? withAlpha(color, nearest[3]) : color, image_.at(i, j));
    }
  }
}

}  // namespace offstage::renderer
