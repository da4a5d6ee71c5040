#include "renderer/reuse/band_cache.hpp"

#include <algorithm>
#include <utility>

namespace offstage::renderer {
namespace {

constexpr size_t kMostAtOnePlace = 12;
constexpr int kMostNewInARow = 4;

// Enough to decide what to keep, where a false match costs only time.
uint32_t shortFormOf(const Digest& key) { return static_cast<uint32_t>(key.high); }

}  // namespace

// With the history of its place, in case it is the only band there.
size_t BandCache::KeptBand::byteSize() const {
  return Band::byteSize() + kMostAtOnePlace * (64 + columnKeys.size() * sizeof(uint32_t));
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
  const Digest key = digestOfVector(columnKeys);
  const bool wasSeen =
      std::exchange(seen_[key.low % seen_.size()], shortFormOf(key)) == shortFormOf(key);
  history.newInARow = std::min(history.newInARow, kMostNewInARow) + 1;
  const bool keeps =
      history.newInARow <= kMostNewInARow || wasSeen || bringsRecurringColumns(place, columnKeys);

  std::vector<uint32_t>& added = history.added;
  if (added.size() >= kMostAtOnePlace * columnKeys.size())
    added.erase(added.begin(), added.begin() + std::ssize(columnKeys));
  std::ranges::transform(columnKeys, std::back_inserter(added), shortFormOf);
  if (!keeps) return std::make_shared<Band>(std::move(pixels));
  std::shared_ptr<const Band> band =
      bands_.get(key, [&] { return KeptBand{Band(std::move(pixels), columnKeys)}; });
  markRecent(history, band);
  return band;
}

// Whether over a quarter of these columns are in no kept band, but were in a recent one like this.
bool BandCache::bringsRecurringColumns(const Digest& place,
                                       const std::vector<Digest>& columnKeys) const {
  const std::vector<uint32_t>& added = places_.at(place).added;
  const size_t columns = columnKeys.size();
  std::vector<bool> recurs;
  for (size_t first = 0; first < added.size(); first += columns) {
    const auto isShared = [&](size_t i) { return added[first + i] == shortFormOf(columnKeys[i]); };
    size_t shared = 0;
    for (size_t i = 0; i < columns; ++i) shared += isShared(i) ? 1 : 0;
    if (2 * shared < columns) continue;
    recurs.resize(columns);
    for (size_t i = 0; i < columns; ++i) recurs[i] = recurs[i] || isShared(i);
  }
  if (recurs.empty()) return false;
  const auto kept = recentAt(place);
  size_t missed = 0;
  for (size_t i = 0; i < columns; ++i) {
    const auto hasIt = [&](const auto& band) { return band->columnKeys[i] == columnKeys[i]; };
    if (recurs[i] && std::ranges::none_of(kept, hasIt)) ++missed;
  }
  return 4 * missed > columns;
}

void BandCache::markRecent(History& history, const std::shared_ptr<const Band>& band) {
  std::erase_if(history.kept,
                [&](const auto& kept) { return kept.expired() || kept.lock() == band; });
  if (history.kept.size() == kMostAtOnePlace) history.kept.pop_back();
  history.kept.insert(history.kept.begin(), band);
  if (places_.size() <= placesAtNextSweep_) return;
  std::erase_if(places_, [](const auto& entry) {
    return std::ranges::all_of(entry.second.kept, [](const auto& kept) { return kept.expired(); });
  });
  placesAtNextSweep_ = 2 * places_.size();
}

}  // namespace offstage::renderer
