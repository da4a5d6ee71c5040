#include "renderer/reuse/band_cache.hpp"

namespace offstage::renderer {
namespace {

constexpr size_t kMostAtOnePlace = 12;
constexpr int kMostNewInARow = 16;

template <typename Item>
void putFirst(std::vector<Item>& items, Item item) {
  if (items.size() == kMostAtOnePlace) items.pop_back();
  items.insert(items.begin(), std::move(item));
}

bool shareHalf(const std::vector<Digest>& keys, const std::vector<Digest>& others) {
  size_t same = 0;
  for (size_t i = 0; i < keys.size(); ++i) same += keys[i] == others[i] ? 1 : 0;
  return 2 * same >= keys.size();
}

}  // namespace

// With the history of its place, in case it is the only band there.
size_t BandCache::KeptBand::byteSize() const {
  return Band::byteSize() + kMostAtOnePlace * (64 + columnKeys.size() * sizeof(Digest));
}

std::shared_ptr<const Band> BandCache::find(const Digest& place,
                                            const std::vector<Digest>& columnKeys) {
  std::shared_ptr<const Band> band = bands_.find(digestOfVector(columnKeys));
  if (band) {
    places_[place].newInARow = 0;
    markRecent(places_[place], band);
  }
  return band;
}

std::vector<std::shared_ptr<const Band>> BandCache::recentAt(const Digest& place) const {
  std::vector<std::shared_ptr<const Band>> bands;
  if (const auto found = places_.find(place); found != places_.end()) {
    for (const auto& kept : found->second.kept) {
      if (auto band = kept.lock()) bands.push_back(std::move(band));
    }
  }
  return bands;
}

std::shared_ptr<const Band> BandCache::add(const Digest& place, StraightImage pixels,
                                           const std::vector<Digest>& columnKeys) {
  History& history = places_[place];
  const bool recurs = std::ranges::any_of(
      history.added, [&](const std::vector<Digest>& keys) { return shareHalf(columnKeys, keys); });
  putFirst(history.added, columnKeys);
  history.newInARow = recurs ? 0 : std::min(history.newInARow, kMostNewInARow) + 1;
  if (history.newInARow > kMostNewInARow) return std::make_shared<Band>(std::move(pixels));
  std::shared_ptr<const Band> band = bands_.get(
      digestOfVector(columnKeys), [&] { return KeptBand{Band(std::move(pixels), columnKeys)}; });
  markRecent(history, band);
  return band;
}

void BandCache::markRecent(History& history, const std::shared_ptr<const Band>& band) {
  std::erase_if(history.kept,
                [&](const auto& kept) { return kept.expired() || kept.lock() == band; });
  putFirst<std::weak_ptr<const Band>>(history.kept, band);
  if (places_.size() <= placesAtNextSweep_) return;
  std::erase_if(places_, [](const auto& entry) {
    return std::ranges::all_of(entry.second.kept, [](const auto& kept) { return kept.expired(); });
  });
  placesAtNextSweep_ = 2 * places_.size();
}

}  // namespace offstage::renderer
