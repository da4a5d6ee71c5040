#pragma once

#include <unordered_map>

#include "renderer/canvas/atlas.hpp"
#include "renderer/canvas/sprite.hpp"
#include "renderer/canvas/stamp.hpp"
#include "renderer/support/lru_cache.hpp"

namespace offstage::renderer {

// Kept between frames.
struct BitmapCaches {
  LruCache<Stamp> stamps{8 << 20};
  LruCache<Sprite> sprites{24 << 20};
};

struct PlacedStamp {
  std::shared_ptr<const Stamp> stamp;
  std::vector<TextureSlot> slots;  // One for each piece.
};

struct PlacedSprite {
  std::shared_ptr<const Sprite> sprite;
  TextureSlot slot;  // Inside the border.
};

// The bitmaps of one frame: each is made or taken from a cache, and put in an atlas, once.
class Stock {
 public:
  Stock(BitmapCaches& caches, Recorder& recorder, const Limits& limits, WorkMeter& work)
      : caches_(caches), limits_(limits), work_(work), masks_(recorder, 1), images_(recorder, 4) {}

  // `work` is what `make` costs.
  template <typename Make>
  const PlacedStamp& stamp(const Digest& key, double work, Make&& make) {
    const auto [entry, isNew] = stamps_.try_emplace(key);
    if (isNew) {
      work_.chargeOnce(key, work, "rasterising shapes");
      entry->second = place(caches_.stamps.get(key, make));
    }
    return entry->second;
  }

  // One that may only go into another, and so has no place yet.
  template <typename Make>
  const Stamp& looseStamp(const Digest& key, double work, Make&& make) {
    const auto [entry, isNew] = loose_.try_emplace(key);
    if (isNew) {
      work_.chargeOnce(key, work, "rasterising glyphs");
      entry->second = caches_.stamps.get(key, make);
      hold(entry->second->byteSize());
    }
    return *entry->second;
  }

  template <typename Make>
  const PlacedSprite& sprite(const Digest& key, double work, Make&& make) {
    const auto [entry, isNew] = sprites_.try_emplace(key);
    if (isNew) {
      work_.chargeOnce(key, work, "resampling images");
      entry->second = place(caches_.sprites.get(key, make));
    }
    return entry->second;
  }

 private:
  PlacedStamp place(const std::shared_ptr<const Stamp>& stamp);
  PlacedSprite place(const std::shared_ptr<const Sprite>& sprite);
  void hold(size_t bytes);

  BitmapCaches& caches_;
  const Limits& limits_;
  WorkMeter& work_;
  Atlas masks_;
  Atlas images_;
  int64_t heldBytes_ = 0;
  std::unordered_map<Digest, PlacedStamp, Digest::Hash> stamps_;
  std::unordered_map<Digest, std::shared_ptr<const Stamp>, Digest::Hash> loose_;
  std::unordered_map<Digest, PlacedSprite, Digest::Hash> sprites_;
};

}  // namespace offstage::renderer
