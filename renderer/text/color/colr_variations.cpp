#include "renderer/text/color/colr_variations.hpp"

#include <algorithm>
#include <utility>

namespace offstage::renderer {
namespace {

// The item's block in the store, and its row there.
std::pair<uint32_t, uint32_t> locateDeltas(TableBytes map, uint32_t index) {
  const size_t countWidth = !map.empty() && map.number(0, 1) == 1 ? 4 : 2;
  const uint32_t count = map.empty() ? 0 : map.number(2, countWidth);
  if (count == 0) return {index >> 16, index & 0xFFFF};
  const uint32_t format = map.number(1, 1);
  const size_t width = (format >> 4 & 3) + 1;
  const uint32_t rowBits = (format & 15) + 1;
  const uint32_t entry = map.number(2 + countWidth + width * std::min(index, count - 1), width);
  return {entry >> rowBits, entry & ((1U << rowBits) - 1)};
}

}  // namespace

ColrVariations::ColrVariations(TableBytes colr, std::span<const int> coordinates)
    : coordinates_(coordinates) {
  if (colr.number(0, 2) == 0 || std::ranges::all_of(coordinates, [](int c) { return c == 0; })) {
    return;
  }
  indexMap_ = colr.follow(26, 4);
  store_ = colr.follow(30, 4);
}

double ColrVariations::regionWeight(uint32_t region, size_t& steps) const {
  const TableBytes regions = store_.follow(2, 4);
  const size_t axes = regions.number(0, 2);
  steps += axes;
  double weight = 1;
  for (size_t axis = 0; axis < axes; ++axis) {
    const TableBytes range = regions.from(4 + 6 * (region * axes + axis));
    const double start = range.signedNumber(0, 2);
    const double peak = range.signedNumber(2, 2);
    const double end = range.signedNumber(4, 2);
    const double at = axis < coordinates_.size() ? coordinates_[axis] : 0;
    const bool ignored = peak == 0 || start > peak || peak > end || (start < 0 && end > 0);
    if (ignored || at == peak) continue;
    if (at <= start || at >= end) return 0;
    weight *= at < peak ? (at - start) / (peak - start) : (end - at) / (end - peak);
  }
  return weight;
}

double ColrVariations::delta(uint32_t index, size_t& steps) const {
  if (store_.empty()) return 0;
  const auto [block, row] = locateDeltas(indexMap_, index);
  if (block >= store_.number(6, 2)) return 0;
  const TableBytes data = store_.follow(8 + 4 * block, 4);
  if (data.empty() || row >= data.number(0, 2)) return 0;
  const size_t narrow = data.number(2, 2) >= 0x8000 ? 2 : 1;
  const size_t wideCount = data.number(2, 2) & 0x7FFF;
  const size_t count = data.number(4, 2);
  size_t offset = 6 + 2 * count + row * narrow * (count + wideCount);
  double sum = 0;
  // One delta could take billions of steps, and the caller gives up long before.
  for (size_t i = 0; i < count && steps < kMostSteps; ++i, ++steps) {
    const size_t width = i < wideCount ? 2 * narrow : narrow;
    const int32_t value = data.signedNumber(offset, width);
    if (value != 0) sum += value * regionWeight(data.number(6 + 2 * i, 2), steps);
    offset += width;
  }
  return sum;
}

}  // namespace offstage::renderer
