#pragma once

#include <array>

#include "renderer/image/ops/bands.hpp"

namespace offstage::renderer {

// The bands of recent frames. A `place` stands for a band's bounds and the size of its frame.
class BandCache {
 public:
  // No larger frame is kept: it would push its own first bands out.
  static constexpr int64_t kMostPixels = int64_t{4096} * 2304;

  explicit BandCache(const CacheBudget& budget) : bands_(budget, 4 * kMostPixels + (4 << 20)) {}

  // Null if there is none.
  std::shared_ptr<const Band> find(const Digest& place, const std::vector<Digest>& columnKeys);
  // The last few that were found or kept there, the latest first. Some of their columns may serve.
  std::vector<std::shared_ptr<const Band>> recentAt(const Digest& place) const;

  // Keeping costs a write to cold memory. So where no band has been found for a while, one is kept
  // only if it, or a good part that no kept band has, was seen before. Others come back without
  // keys.
  std::shared_ptr<const Band> add(const Digest& place, StraightImage pixels,
                                  const std::vector<Digest>& columnKeys);

 private:
  struct KeptBand : Band {
    // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): the cache knows this type.
    size_t byteSize() const;
  };
  struct History {
    std::vector<std::weak_ptr<const Band>> kept;  // The latest first.
    // Short forms of the column keys of the last few bands, whether kept or not.
    std::vector<uint32_t> added;
    int newInARow = 0;
  };

  bool bringsRecurringColumns(const Digest& place, const std::vector<Digest>& columnKeys) const;
  void markRecent(History& history, const std::shared_ptr<const Band>& band);

  LastingCache<KeptBand> bands_;
  std::unordered_map<Digest, History, Digest::Hash> places_;
  std::array<uint32_t, 4096> seen_{};  // Short forms of bands' keys, each in the slot of its hash.
  size_t placesAtNextSweep_ = 0;
};

}  // namespace offstage::renderer
