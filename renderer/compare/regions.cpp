#include "renderer/compare/regions.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

namespace offstage::renderer {
namespace {

// The side of a cell, and the gap that separates two regions.
constexpr int kRegionGap = 8;

// The different pixels of one cell.
struct Cluster {
  PixelRect bounds;
  int pixels = 0;
};

class ClusterGrid {
 public:
  explicit ClusterGrid(const Mask& marks)
      : cells_{0, 0, (marks.width - 1) / kRegionGap + 1, (marks.height - 1) / kRegionGap + 1},
        clusters_(sizeOf(cells_).area()) {
    for (int y = 0; y < marks.height; ++y) addRow(marks.row(y), marks.width, y);
  }

  std::vector<Region> takeRegions() {
    std::vector<Region> regions;
    for (Cluster& cluster : clusters_) {
      if (cluster.pixels > 0) regions.push_back(takeRegionOf(cluster));
    }
    return regions;
  }

 private:
  Cluster& at(int column, int row) { return clusters_[int64_t{row} * cells_.right + column]; }

  // A cell's marks in one row are the bytes of one word.
  void addRow(const uint8_t* marks, int width, int y) {
    static_assert(kRegionGap == sizeof(uint64_t) && Mark::Different == Mark{0b11});
    constexpr uint64_t kLowBits = 0x0101'0101'0101'0101;
    if (std::memchr(marks, static_cast<int>(Mark::Different), width) == nullptr) return;
    for (int x = 0; x < width; x += kRegionGap) {
      uint64_t word = 0;
      x + kRegionGap <= width ? std::memcpy(&word, marks + x, kRegionGap)
                              : std::memcpy(&word, marks + x, width - x);
      const uint64_t different = word & word >> 1 & kLowBits;
      if (different == 0) continue;
      Cluster& cluster = at(x / kRegionGap, y / kRegionGap);
      cluster.pixels += static_cast<int>(different * kLowBits >> 56);
      cluster.bounds =
          cluster.bounds.united({x + std::countr_zero(different) / 8, y,
                                 x + kRegionGap - std::countl_zero(different) / 8, y + 1});
    }
  }

  Region takeRegionOf(Cluster& first) {
    Region region;
    for (pending_.push_back(std::exchange(first, {})); !pending_.empty();) {
      const Cluster cluster = pending_.back();
      pending_.pop_back();
      region.bounds = region.bounds.united(cluster.bounds);
      region.pixels += cluster.pixels;
      takeNeighbours(cluster.bounds);
    }
    return region;
  }

  void takeNeighbours(const PixelRect& bounds) {
    const PixelRect around =
        PixelRect::fromSize(bounds.left / kRegionGap - 1, bounds.top / kRegionGap - 1, 3, 3)
            .intersected(cells_);
    for (int row = around.top; row < around.bottom; ++row) {
      for (int column = around.left; column < around.right; ++column) {
        Cluster& other = at(column, row);
        if (other.bounds.overlaps(bounds.inflated(kRegionGap))) {
          pending_.push_back(std::exchange(other, {}));
        }
      }
    }
  }

  PixelRect cells_;
  std::vector<Cluster> clusters_;
  std::vector<Cluster> pending_;
};

}  // namespace

std::vector<Region> findRegions(const Comparison& comparison) {
  if (comparison.differentPixels == 0) return {};
  std::vector<Region> regions = ClusterGrid(comparison.marks).takeRegions();
  std::ranges::stable_sort(regions, std::greater(), &Region::pixels);
  return regions;
}

}  // namespace offstage::renderer
