#include "renderer/reuse/band_cache.hpp"

namespace offstage::renderer {

size_t KeptBand::byteSize() const {
  constexpr size_t kIndexBytes = 512;
  return Band::byteSize() + tiles.size() * sizeof(Digest) + kIndexBytes;
}

std::shared_ptr<const KeptBand> BandCache::find(const Digest& place, const Digest& key) {
  std::shared_ptr<const KeptBand> band = bands_.find(key);
  if (band) markRecent(place, band);
  return band;
}

std::vector<std::shared_ptr<const KeptBand>> BandCache::recentAt(const Digest& place) const {
  std::vector<std::shared_ptr<const KeptBand>> bands;
  if (const auto found = recent_.find(place); found != recent_.end()) {
    for (const auto& recent : found->second) {
      if (auto band = recent.lock()) bands.push_back(std::move(band));
    }
  }
  return bands;
}

std::shared_ptr<const KeptBand> BandCache::keep(const Digest& place, KeptBand band) {
  const Digest key = digestOfVector(band.tiles);
  std::shared_ptr<const KeptBand> kept = bands_.get(key, [&] { return std::move(band); });
  markRecent(place, kept);
  return kept;
}

void BandCache::markRecent(const Digest& place, const std::shared_ptr<const KeptBand>& band) {
  constexpr size_t kMostAtOnePlace = 12;
  auto& recent = recent_[place];
  std::erase_if(recent, [&](const auto& other) { return other.expired() || other.lock() == band; });
  if (recent.size() == kMostAtOnePlace) recent.pop_back();
  recent.insert(recent.begin(), band);
  if (recent_.size() <= placesAtNextSweep_) return;
  std::erase_if(recent_, [](const auto& entry) { return entry.second.front().expired(); });
  placesAtNextSweep_ = 2 * recent_.size();
}

}  // namespace offstage::renderer
