#include "renderer/compare/comparison.hpp"

#include <algorithm>
#include <cstring>
#include <span>

#include "protocol/base/assert.hpp"
#include "renderer/compare/pixelmatch.hpp"
#include "renderer/compare/ssim.hpp"
#include "renderer/image/ops/vectorized.hpp"

namespace offstage::renderer {
namespace {

// The largest difference in a channel, for each pixel.
OFFSTAGE_VECTORIZED void findDeltas(const uint8_t* __restrict first,
                                    const uint8_t* __restrict second, size_t count,
                                    uint8_t* __restrict deltas) {
  for (size_t i = 0; i < count; ++i) {
    uint32_t one = 0;
    uint32_t other = 0;
    std::memcpy(&one, first + 4 * i, 4);
    std::memcpy(&other, second + 4 * i, 4);
    int delta = 0;
    for (int shift = 0; shift < 32; shift += 8) {
      const int change =
          static_cast<int>(one >> shift & 255) - static_cast<int>(other >> shift & 255);
      delta = std::max(delta, std::abs(change));
    }
    deltas[i] = (one | other) >> 24 == 0 ? 0 : delta;
  }
}

// Turns deltas into marks, and returns the largest.
OFFSTAGE_VECTORIZED uint8_t markDeltas(std::span<uint8_t> row, uint8_t tolerance) {
  uint8_t largest = 0;
  for (const uint8_t delta : row) largest = std::max(largest, delta);
  static_assert(Mark::Tolerated == Mark{1} && Mark::Different == Mark{3});
  for (uint8_t& delta : row) delta = (delta > 0) + 2 * (delta > tolerance);
  return largest;
}

OFFSTAGE_VECTORIZED int countDifferent(std::span<const uint8_t> marks) {
  int count = 0;
  for (const uint8_t mark : marks) count += Mark{mark} == Mark::Different;
  return count;
}

// Says which pixels of each row are ignored, in time that does not grow with the rectangles' areas.
class IgnoredRows {
 public:
  IgnoredRows(const std::vector<PixelRect>& rects, PixelSize size) : steps_(size.width + 1) {
    for (const PixelRect& whole : rects) {
      const PixelRect rect = whole.intersected({0, 0, size.width, size.height});
      if (rect.empty()) continue;
      edges_.push_back({rect.top, rect.left, rect.right, 1});
      edges_.push_back({rect.bottom, rect.left, rect.right, -1});
    }
    std::ranges::sort(edges_, std::greater(), &Edge::y);
  }

  // Rows come from the top.
  void enter(int y) {
    for (; !edges_.empty() && edges_.back().y == y; edges_.pop_back()) {
      const Edge& edge = edges_.back();
      steps_[edge.left] += edge.change;
      steps_[edge.right] -= edge.change;
      open_ += edge.change;
    }
  }

  void fill(std::span<uint8_t> row, Mark mark) const {
    if (open_ == 0) return;
    int depth = 0;
    for (size_t x = 0; x < row.size(); ++x) {
      depth += steps_[x];
      if (depth > 0) row[x] = static_cast<uint8_t>(mark);
    }
  }

 private:
  struct Edge {
    int y, left, right, change;
  };

  std::vector<Edge> edges_;
  std::vector<int> steps_;
  int open_ = 0;
};

}  // namespace

PixelSize sizeAround(PixelSize first, PixelSize second) {
  return {std::max(first.width, second.width), std::max(first.height, second.height)};
}

Comparison compareImages(const StraightImage& expected, const StraightImage& actual,
                         const protocol::Tolerances& tolerances) {
  OFFSTAGE_ASSERT(expected.hasAllRows() && actual.hasAllRows());
  Comparison result{.marks = Mask(sizeAround(expected.size(), actual.size()))};
  IgnoredRows ignored(tolerances.ignore, result.marks.size());
  const Pixelmatch pixelmatch(expected, actual, tolerances.pixelmatch.value_or(0));
  for (int y = 0; y < result.marks.height; ++y) {
    const auto [shared, either] = std::minmax({widthOfRow(expected, y), widthOfRow(actual, y)});
    const std::span row(result.marks.row(y), either);
    const bool changed =
        shared > 0 && std::memcmp(expected.row(y), actual.row(y), size_t{4} * shared) != 0;
    ignored.enter(y);
    if (changed) {
      findDeltas(expected.row(y), actual.row(y), shared, row.data());
      ignored.fill(row, Mark::Same);
      result.maxDelta =
          std::max<int>(result.maxDelta, markDeltas(row.first(shared), tolerances.tolerance));
    }
    if (changed && tolerances.pixelmatch) {
      for (int x = 0; x < shared; ++x) {
        if (Mark{row[x]} != Mark::Different || pixelmatch.counts(x, y)) continue;
        row[x] = static_cast<uint8_t>(Mark::Tolerated);
      }
    }
    std::ranges::fill(row.subspan(shared), static_cast<uint8_t>(Mark::Different));
    ignored.fill(row, Mark::Ignored);
    if (changed || shared < either) result.differentPixels += countDifferent(row);
  }
  const bool sameSize = expected.size() == actual.size();
  if (tolerances.ssim) {
    result.worst = sameSize ? worstBlock(expected, actual, result.marks) : Similarity{};
  }
  result.match = sameSize && (result.differentPixels <= tolerances.maxPixels ||
                              (result.worst && result.worst->ssim >= *tolerances.ssim));
  return result;
}

}  // namespace offstage::renderer
