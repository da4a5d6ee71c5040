#pragma once

#include <span>

#include "renderer/image/bands.hpp"

namespace offstage::renderer {

// The bands of recent frames, found by their own keys or by those of their tiles.
class BandCache {
 public:
  // No larger frame is kept: it would push its own first bands out.
  static constexpr int64_t kMostPixels = 4096 * 2304;

  explicit BandCache(const CacheBudget& budget) : bands_(budget, 4 * kMostPixels + (4 << 20)) {}

  // These are null if there is none. A tile lies at the same place in the band as in its frame.
  std::shared_ptr<const Band> findBand(const Digest& key) { return bands_.find(key); }
  std::shared_ptr<const Band> findTile(const Digest& key) const;

  std::shared_ptr<const Band> keep(StraightImage pixels, const Digest& key,
                                   std::span<const Digest> tiles);

 private:
  struct KeptBand : Band {
    size_t byteSize() const { return Band::byteSize() + indexBytes; }

    size_t indexBytes;
  };

  LastingCache<KeptBand> bands_;
  std::unordered_map<Digest, std::weak_ptr<const Band>, Digest::Hash> tiles_;
  size_t tilesAtNextSweep_ = 0;
};

}  // namespace offstage::renderer
