#pragma once

#include <array>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "protocol/base/geometry.hpp"

namespace offstage::renderer {

// The cells of a tile layer, in square blocks that exist only where there are tiles. A cell holds
// an index into gids(), in as few bytes as that takes.
class TileCells {
 public:
  static constexpr int kBlockShift = 4;
  static constexpr int kBlockSide = 1 << kBlockShift;

  // The cells of the blocks that `cells` touches.
  static PixelRect wholeBlocks(const PixelRect& cells);

  class Reader;
  class Writer;

  // Each tile that the layer uses, with its flips. The first is 0, for an empty cell.
  const std::vector<uint32_t>& gids() const { return gids_; }
  // Of the cells that hold a tile.
  const PixelRect& bounds() const { return bounds_; }
  size_t byteSize() const { return bytes_.size() + 4 * gids_.size() + 40 * blocks_.size(); }

 private:
  static constexpr size_t kNoBlock = SIZE_MAX;
  static constexpr uint64_t kNoKey = uint64_t{1} << 30;  // No block lies so far out.

  static uint64_t blockKey(int x, int y) {
    return uint64_t{static_cast<uint32_t>(y >> kBlockShift)} << 32 |
           static_cast<uint32_t>(x >> kBlockShift);
  }
  static size_t placeInBlock(int x, int y) {
    return (y & (kBlockSide - 1)) * kBlockSide + (x & (kBlockSide - 1));
  }

  std::unordered_map<uint64_t, size_t> blocks_;  // The place of each block's first cell.
  std::vector<uint8_t> bytes_;
  size_t cellBytes_ = 1;
  std::vector<uint32_t> gids_{0};
  PixelRect bounds_;
};

// It remembers its block, so that neighbouring cells cost no search.
class TileCells::Reader {
 public:
  explicit Reader(const TileCells& cells) : cells_(cells) {}

  uint32_t at(int x, int y) {
    if (const uint64_t key = blockKey(x, y); key != key_) {
      const auto found = cells_.blocks_.find(key);
      first_ = found == cells_.blocks_.end() ? kNoBlock : found->second;
      key_ = key;
    }
    if (first_ == kNoBlock) return 0;
    const uint8_t* cell = &cells_.bytes_[(first_ + placeInBlock(x, y)) * cells_.cellBytes_];
    uint32_t index = cell[0];
    for (size_t i = 1; i < cells_.cellBytes_; ++i) index |= uint32_t{cell[i]} << 8 * i;
    return index;
  }

 private:
  const TileCells& cells_;
  uint64_t key_ = kNoKey;
  size_t first_ = kNoBlock;
};

class TileCells::Writer {
 public:
  void set(int x, int y, uint32_t gid);
  size_t gidCount() const { return cells_.gids_.size(); }
  TileCells finish();

 private:
  static constexpr size_t kRecentGids = 1021;

  uint32_t indexOf(uint32_t gid);
  void widenCells();

  TileCells cells_;
  std::unordered_map<uint32_t, uint32_t> indices_;
  std::array<uint32_t, kRecentGids> recent_{};  // Indices by gid, which saves most searches.
  uint64_t key_ = kNoKey;
  size_t first_ = kNoBlock;
};

}  // namespace offstage::renderer
