#include "renderer/image/ops/resample.hpp"

#include <array>
#include <cstring>
#include <numbers>

#include "protocol/base/assert.hpp"
#include "renderer/image/ops/copy_area.hpp"
#include "renderer/image/ops/separable_filter.hpp"
#include "renderer/image/ops/vectorized.hpp"

namespace offstage::renderer {
namespace {

constexpr double kSharpLobes = 3;
constexpr double kHaloFreeLobes = 2;
// Averaging boxes first is cheaper, and does not show if the filter then shrinks by this factor.
constexpr double kFactorLeftAfterBoxes = 4;

double lanczos(double x, double lobes) {
  if (std::abs(x) < 1e-9) return 1;
  const double angle = std::numbers::pi * x;
  return lobes * std::sin(angle) * std::sin(angle / lobes) / (angle * angle);
}

// Maps `from`..`to` onto `count` pixels, and reads only from `lowest` to before `end`. Pixels are
// counted from `lowest`.
AxisWeights lanczosWeights(double from, double to, int count, int lowest, int end, double lobes) {
  OFFSTAGE_ASSERT(count > 0 && lowest < end);
  const double step = (to - from) / count;
  const double stretch = std::max(step, 1.0);
  const double reach = lobes * stretch;
  const auto readable = [&](int at) { return std::clamp(at, lowest, end - 1); };
  AxisWeights weights;
  std::vector<double> exact;
  for (int i = 0; i < count; ++i) {
    const double center = from + (i + 0.5) * step - 0.5;
    const int low = static_cast<int>(std::ceil(center - reach));
    const int high = static_cast<int>(std::floor(center + reach));
    exact.assign(readable(high) - readable(low) + 1, 0);
    for (int at = low; at <= high; ++at) {
      exact[readable(at) - readable(low)] += lanczos((at - center) / stretch, lobes);
    }
    weights.add(readable(low) - lowest, exact);
  }
  return weights;
}

// `image` has the pixels of `held`.
PremultipliedImage filterLanczos(const PremultipliedImage& image, const PixelRect& held,
                                 const Rect& crop, PixelSize size, const PixelRect& readable,
                                 double lobes) {
  OFFSTAGE_ASSERT(held.contains(readable));
  const AxisWeights across =
      lanczosWeights(crop.left, crop.right, size.width, readable.left, readable.right, lobes);
  const AxisWeights down =
      lanczosWeights(crop.top, crop.bottom, size.height, readable.top, readable.bottom, lobes);
  // Two negative lobes would multiply into a faint dot outside each corner.
  const Negatives negatives = lobes == kHaloFreeLobes ? Negatives::Dropped : Negatives::Kept;
  return filterBothWays(image.at(readable.left - held.left, readable.top - held.top),
                        image.stride(), across, down, negatives);
}

OFFSTAGE_VECTORIZED void addRow(const uint8_t* row, size_t size, uint32_t* __restrict sums) {
  for (size_t i = 0; i < size; ++i) sums[i] += row[i];
}

// The last box of a row or column averages what there is.
PremultipliedImage averageBoxes(const PremultipliedImage& image, const PixelRect& area,
                                PixelSize box) {
  OFFSTAGE_ASSERT(image.bounds().contains(area) && !area.empty());
  PremultipliedImage result(
      {(area.width() - 1) / box.width + 1, (area.height() - 1) / box.height + 1});
  std::vector<uint32_t> columns;
  for (int y = 0; y < result.height; ++y) {
    const int top = area.top + y * box.height;
    const int rows = std::min(box.height, area.bottom - top);
    columns.assign(static_cast<size_t>(area.width()) * 4, 0);
    for (int i = 0; i < rows; ++i) {
      addRow(image.at(area.left, top + i), columns.size(), columns.data());
    }
    const uint32_t* column = columns.data();
    for (int x = 0; x < result.width; ++x) {
      const int width = std::min(box.width, area.width() - x * box.width);
      std::array<int64_t, 4> sums{};
      for (int i = 0; i < width; ++i) {
        for (int64_t& sum : sums) sum += *column++;
      }
      const double share = 1.0 / width / rows;
      uint8_t* out = result.at(x, y);
      // NOLINTNEXTLINE(bugprone-incorrect-roundings): never negative, and lround() is slow.
      for (const int64_t sum : sums) *out++ = static_cast<uint8_t>(sum * share + 0.5);
    }
  }
  return result;
}

PremultipliedImage resampleWith(double lobes, const PremultipliedImage& image,
                                const PixelRect& held, const Rect& crop, PixelSize size,
                                const PixelRect& readable) {
  OFFSTAGE_ASSERT(image.hasAllRows() && image.size() == sizeOf(held));
  const PixelRect area = readable.intersected(held);
  const PixelRect inImage = area.moved(-held.left, -held.top);
  if (area.empty() || size.area() == 0) return PremultipliedImage(size);
  if (crop == toRect(area) && size == sizeOf(area)) return copyOfArea(image, inImage);

  const auto boxSide = [](double length, int pixels) {
    return std::max(1, static_cast<int>(length / pixels / kFactorLeftAfterBoxes));
  };
  const PixelSize box{boxSide(crop.width(), size.width), boxSide(crop.height(), size.height)};
  if (box.area() == 1) return filterLanczos(image, held, crop, size, area, lobes);
  const PremultipliedImage boxes = averageBoxes(image, inImage, box);
  const Rect cropInBoxes = Affine::scaling(1.0 / box.width, 1.0 / box.height)
                               .boundsOf(crop.moved(-area.left, -area.top));
  return filterLanczos(boxes, boxes.bounds(), cropInBoxes, size, boxes.bounds(), lobes);
}

}  // namespace

PremultipliedImage resample(const PremultipliedImage& image, const Rect& crop, PixelSize size) {
  return resample(image, crop, size, roundOut(crop));
}

PremultipliedImage resample(const PremultipliedImage& image, const Rect& crop, PixelSize size,
                            const PixelRect& readable) {
  return resamplePart(image, image.bounds(), crop, size, readable);
}

PremultipliedImage resamplePart(const PremultipliedImage& part, const PixelRect& held,
                                const Rect& crop, PixelSize size, const PixelRect& readable) {
  return resampleWith(kSharpLobes, part, held, crop, size, readable);
}

PremultipliedImage resampleWithoutHalo(const PremultipliedImage& image, PixelSize size) {
  const PixelRect whole = image.bounds();
  return resampleWith(kHaloFreeLobes, image, whole, toRect(whole), size, whole);
}

StraightImage resampleNearest(const StraightImage& image, PixelSize size) {
  const auto nearest = [](int64_t at, int64_t from, int64_t to) {
    return static_cast<int>((2 * at + 1) * from / (2 * to));
  };
  OFFSTAGE_ASSERT(image.hasAllRows() && (image.size().area() > 0 || size.area() == 0));
  StraightImage result(size);
  for (int y = 0; y < size.height; ++y) {
    const int row = nearest(y, image.height, size.height);
    for (int x = 0; x < size.width; ++x) {
      std::memcpy(result.at(x, y), image.at(nearest(x, image.width, size.width), row), 4);
    }
  }
  return result;
}

}  // namespace offstage::renderer
