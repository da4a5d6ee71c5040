#include "renderer/tilemap/file/tile_cells.hpp"

#include <algorithm>

namespace offstage::renderer {

PixelRect TileCells::wholeBlocks(const PixelRect& cells) {
  if (cells.empty()) return {};
  const auto down = [](int at) { return at & -kBlockSide; };
  const auto up = [&](int at) { return down(at + kBlockSide - 1); };
  return {down(cells.left), down(cells.top), up(cells.right), up(cells.bottom)};
}

void TileCells::Writer::set(int x, int y, uint32_t gid) {
  constexpr size_t kBlockCells = size_t{kBlockSide} * kBlockSide;
  if (gid == 0) return;
  const uint32_t index = indexOf(gid);
  const size_t cellBytes = cells_.cellBytes_;
  if (const uint64_t key = blockKey(x, y); key != key_) {
    first_ = cells_.blocks_.try_emplace(key, cells_.blocks_.size() * kBlockCells).first->second;
    cells_.bytes_.resize(cells_.blocks_.size() * kBlockCells * cellBytes);
    key_ = key;
  }
  uint8_t* cell = &cells_.bytes_[(first_ + placeInBlock(x, y)) * cellBytes];
  for (size_t i = 0; i < cellBytes; ++i) cell[i] = static_cast<uint8_t>(index >> 8 * i);
  cells_.bounds_ = cells_.bounds_.united({x, y, x + 1, y + 1});
}

TileCells TileCells::Writer::finish() {
  cells_.bytes_.shrink_to_fit();
  return std::move(cells_);
}

uint32_t TileCells::Writer::indexOf(uint32_t gid) {
  uint32_t& recent = recent_[gid % kRecentGids];
  if (cells_.gids_[recent] == gid) return recent;
  const auto [entry, isNew] = indices_.try_emplace(gid, cells_.gids_.size());
  if (isNew) {
    cells_.gids_.push_back(gid);
    if (uint64_t{entry->second} >> 8 * cells_.cellBytes_ != 0) widenCells();
  }
  return recent = entry->second;
}

void TileCells::Writer::widenCells() {
  const size_t narrow = cells_.cellBytes_++;
  const size_t count = cells_.bytes_.size() / narrow;
  std::vector<uint8_t> wider(count * (narrow + 1));
  for (size_t i = 0; i < count; ++i) {
    std::copy_n(&cells_.bytes_[i * narrow], narrow, &wider[i * (narrow + 1)]);
  }
  cells_.bytes_ = std::move(wider);
}

}  // namespace offstage::renderer
