#pragma once

#include <deque>
#include <memory_resource>
#include <unordered_map>

#include "renderer/record/atlas_packer.hpp"
#include "renderer/record/coverage_mask.hpp"
#include "renderer/record/sprite.hpp"
#include "renderer/support/lasting_cache.hpp"

namespace offstage::renderer {

// Kept between frames.
struct BitmapCaches {
  explicit BitmapCaches(const CacheBudget& budget = CacheBudget())
      : masks(budget, 8 << 20), sprites(budget, 24 << 20) {}

  LastingCache<CoverageMask> masks;
  LastingCache<Sprite> sprites;
  std::vector<uint16_t> seenMasks;  // A hash table of recent keys, of which it keeps 16 bits.
};

// It lasts as long as its FrameAtlas.
struct PlacedMask {
  PixelRect bounds() const { return boundsOfParts(pieces, solid); }

  std::span<const MaskPiece> pieces;
  std::span<const PixelRect> solid;
  TextureSlot slot;  // Of its pixels.
};

struct PlacedSprite {
  std::shared_ptr<const Sprite> sprite;
  TextureSlot slot;  // Inside the border.
};

// Whether each upload gets its Upload::subject, which only footprints need.
enum class Subjects { Skipped, Wanted };

// The bitmaps of one frame: each is made or taken from a cache, and put in an atlas, once.
class FrameAtlas {
 public:
  FrameAtlas(BitmapCaches& caches, Recorder& recorder, const Limits& limits, WorkMeter& work,
             Subjects subjects)
      : caches_(caches),
        limits_(limits),
        work_(work),
        subjects_(subjects),
        maskPages_(recorder, 1),
        imagePages_(recorder, 4) {}

  // `work` is what `make` costs. `subject()` gives Upload::subject, where the key will not do.
  template <typename Make>
  const PlacedMask& mask(const Digest& key, double work, Make&& make) {
    return mask(key, work, make, [&] { return key; });
  }
  template <typename Make, typename Subject>
  const PlacedMask& mask(const Digest& key, double work, Make&& make, Subject&& subject) {
    return placeOnce(key, work, [&] {
      return isWorthCaching(key, work) ? place(key, ifWanted(subject), caches_.masks.get(key, make))
                                       : placeCopy(key, ifWanted(subject), make());
    });
  }

  // A mask that takes no longer to make than to keep for later frames.
  template <typename Make>
  const PlacedMask& uncachedMask(const Digest& key, double work, Make&& make,
                                 const Digest& subject) {
    return placeOnce(key, work, [&] { return placeCopy(key, subject, make()); });
  }

  // A mask that is only copied into a larger one, and so needs no place in the atlas.
  template <typename Make>
  const CoverageMask& unplacedMask(const Digest& key, double work, Make&& make) {
    const auto [entry, isNew] = unplaced_.try_emplace(key);
    if (isNew) {
      work_.chargeOnce(key, work, "rasterising glyphs");
      entry->second = caches_.masks.get(key, make);
      hold(entry->second->byteSize());
    }
    return *entry->second;
  }

  template <typename Make>
  const PlacedSprite& sprite(const Digest& key, double work, Make&& make) {
    return sprite(key, work, make, [&] { return key; });
  }
  template <typename Make, typename Subject>
  const PlacedSprite& sprite(const Digest& key, double work, Make&& make, Subject&& subject) {
    const auto [entry, isNew] = sprites_.try_emplace(key);
    if (isNew) {
      work_.chargeOnce(key, work, "resampling images");
      entry->second = place(key, ifWanted(subject), caches_.sprites.get(key, make));
    }
    return entry->second;
  }

 private:
  template <typename MakePlaced>
  const PlacedMask& placeOnce(const Digest& key, double work, MakePlaced&& make) {
    const auto [number, isNew] = maskKeys_.insert(key);
    if (!isNew) return masks_[number];
    PlacedMask& placed = masks_.emplace_back();
    work_.chargeOnce(key, work, "rasterising shapes");
    return placed = make();
  }

  template <typename Subject>
  Digest ifWanted(const Subject& subject) const {
    return subjects_ == Subjects::Wanted ? subject() : Digest{};
  }

  bool isWorthCaching(const Digest& key, double work);
  PlacedMask place(const Digest& key, const Digest& subject,
                   const std::shared_ptr<const CoverageMask>& coverage);
  PlacedMask placeCopy(const Digest& key, const Digest& subject, const CoverageMask& coverage);
  template <typename T>
  std::span<const T> copyOf(const std::vector<T>& values);
  PlacedSprite place(const Digest& key, const Digest& subject,
                     const std::shared_ptr<const Sprite>& sprite);
  // Counts the bytes against Limits::maxTextureBytes.
  void hold(size_t bytes);

  BitmapCaches& caches_;
  const Limits& limits_;
  WorkMeter& work_;
  Subjects subjects_;
  AtlasPacker maskPages_;
  AtlasPacker imagePages_;
  int64_t heldBytes_ = 0;
  // Has what would otherwise be several small allocations for each mask. Uploads share it.
  std::shared_ptr<std::pmr::monotonic_buffer_resource> memory_ =
      std::make_shared<std::pmr::monotonic_buffer_resource>();
  DigestIndex maskKeys_;
  std::deque<PlacedMask> masks_;  // By the numbers of their keys.
  std::unordered_map<Digest, std::shared_ptr<const CoverageMask>, Digest::Hash> unplaced_;
  std::unordered_map<Digest, PlacedSprite, Digest::Hash> sprites_;
};

}  // namespace offstage::renderer
