#include "renderer/reuse/band_cache.hpp"

namespace offstage::renderer {

std::shared_ptr<const Band> BandCache::findTile(const Digest& key) const {
  const auto found = tiles_.find(key);
  return found == tiles_.end() ? nullptr : found->second.lock();
}

std::shared_ptr<const Band> BandCache::keep(StraightImage pixels, const Digest& key,
                                            std::span<const Digest> tiles) {
  // With a share of the entries that wait for the next sweep.
  constexpr size_t kIndexBytesPerTile = 256;
  std::shared_ptr<const Band> band = bands_.get(
      key, [&] { return KeptBand{{std::move(pixels), key}, kIndexBytesPerTile * tiles.size()}; });
  for (const Digest& tile : tiles) tiles_[tile] = band;
  if (tiles_.size() > tilesAtNextSweep_) {
    std::erase_if(tiles_, [](const auto& entry) { return entry.second.expired(); });
    tilesAtNextSweep_ = 2 * tiles_.size();
  }
  return band;
}

}  // namespace offstage::renderer
