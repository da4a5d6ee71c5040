#pragma once

#include "renderer/image/bands.hpp"

namespace offstage::renderer {

struct KeptBand : Band {
  size_t byteSize() const;

  std::vector<Digest> tiles;  // Their keys, row by row.
};

// The bands of recent frames.
class BandCache {
 public:
  // No larger frame is kept: it would push its own first bands out.
  static constexpr int64_t kMostPixels = int64_t{4096} * 2304;

  explicit BandCache(const CacheBudget& budget) : bands_(budget, 4 * kMostPixels + (4 << 20)) {}

  // `place` stands for a band's bounds and the size of its frame.

  // Null if there is none.
  std::shared_ptr<const KeptBand> find(const Digest& place, const Digest& key);
  // The last few that were found or kept there, the latest first. Some of their tiles may serve.
  std::vector<std::shared_ptr<const KeptBand>> recentAt(const Digest& place) const;

  std::shared_ptr<const KeptBand> keep(const Digest& place, KeptBand band);

 private:
  void markRecent(const Digest& place, const std::shared_ptr<const KeptBand>& band);

  LastingCache<KeptBand> bands_;
  std::unordered_map<Digest, std::vector<std::weak_ptr<const KeptBand>>, Digest::Hash> recent_;
  size_t placesAtNextSweep_ = 0;
};

}  // namespace offstage::renderer
