#include "renderer/image/codecs/heif/plane_rows.hpp"

#include <algorithm>

#include "protocol/base/assert.hpp"
#include "renderer/image/ops/vectorized.hpp"

namespace offstage::renderer {
namespace {

OFFSTAGE_VECTORIZED void addWeighted(const uint8_t* __restrict samples, int bytesEach, int count,
                                     float weight, float* __restrict sums) {
  if (bytesEach == 1) {
    for (int i = 0; i < count; ++i) sums[i] += weight * static_cast<float>(samples[i]);
    return;
  }
  const auto* deep = reinterpret_cast<const uint16_t*>(samples);
  for (int i = 0; i < count; ++i) sums[i] += weight * static_cast<float>(deep[i]);
}

OFFSTAGE_VECTORIZED void addPairs(const float* __restrict from, size_t pairs,
                                  float* __restrict to) {
  for (size_t i = 0; i < pairs; ++i) to[i] = from[2 * i] + from[2 * i + 1];
}

// Makes two values of each but the first and the last.
OFFSTAGE_VECTORIZED void doubleSmoothly(const float* __restrict from, size_t count,
                                        float* __restrict to) {
  for (size_t i = 0; i + 2 < count; ++i) {
    to[2 * i] = 0.75F * from[i + 1] + 0.25F * from[i];
    to[2 * i + 1] = 0.75F * from[i + 1] + 0.25F * from[i + 2];
  }
}

}  // namespace

PixelRect PlaneRows::neededFor(const PixelRect& crop, int shrink, const PixelRect& area) {
  constexpr int kReachOfInterpolation = 4;
  return PixelRect{area.left * shrink, area.top * shrink, area.right * shrink, area.bottom * shrink}
      .moved(crop.left, crop.top)
      .inflated(kReachOfInterpolation)
      .intersected(crop);
}

PlaneRows::PlaneRows(const Planes& planes, int plane, const PixelRect& crop, int shrink,
                     const PixelRect& area)
    : planes_(planes),
      plane_(plane),
      crop_(crop),
      samples_(planes.format.samplesOf(plane, neededFor(crop, shrink, area))),
      area_(area),
      stepX_(plane > 0 && planes.format.halvesX ? shrink / 2 : shrink),
      stepY_(plane > 0 && planes.format.halvesY ? shrink / 2 : shrink),
      sums_(stepX_ > 0 ? area.width() * stepX_ : area.width() / 2 + 3),
      spare_(std::max<size_t>(sums_.size(), area.width() + 2)) {
  OFFSTAGE_ASSERT(planes.area.contains(neededFor(crop, shrink, area)));
}

void PlaneRows::addSamples(int left, int y, float weight) {
  y = std::clamp(y, samples_.top, samples_.bottom - 1);
  const int right = left + static_cast<int>(sums_.size());
  const auto add = [&](int from, int to, int count) {
    addWeighted(planes_.at(plane_, from, y), planes_.format.bytesPerSample(), count, weight,
                &sums_[to - left]);
  };
  const int first = std::max(left, samples_.left);
  const int end = std::min(right, samples_.right);
  for (int x = left; x < first; ++x) add(first, x, 1);
  add(first, first, end - first);
  for (int x = end; x < right; ++x) add(end - 1, x, 1);
}

const float* PlaneRows::row(int y) {
  const PixelRect origin = planes_.format.samplesOf(plane_, crop_);
  const int firstPixel = crop_.left + area_.left;
  const int left = stepX_ > 0 ? origin.left + area_.left * stepX_ : firstPixel / 2 - 1;
  const float share = 1.0F / static_cast<float>(std::max(stepX_, 1) * std::max(stepY_, 1));
  std::ranges::fill(sums_, 0);
  for (int i = 0; i < stepY_; ++i) addSamples(left, origin.top + y * stepY_ + i, share);
  if (stepY_ == 0) {
    const int pixel = crop_.top + y;
    addSamples(left, pixel / 2, 0.75F);
    addSamples(left, pixel / 2 + (pixel % 2 == 0 ? -1 : 1), 0.25F);
  }

  if (stepX_ == 0) {
    doubleSmoothly(sums_.data(), sums_.size(), spare_.data());
    return &spare_[firstPixel % 2];
  }
  float* values = sums_.data();
  float* other = spare_.data();
  for (int step = stepX_ / 2; step >= 1; step /= 2) {
    addPairs(values, size_t{1} * step * area_.width(), other);
    std::swap(values, other);
  }
  return values;
}

}  // namespace offstage::renderer
