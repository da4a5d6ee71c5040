#pragma once

#include "renderer/reuse/plan_part.hpp"
#include "renderer/reuse/tile_keys.hpp"
#include "renderer/support/lasting_cache.hpp"

namespace offstage::renderer {

// The pixels of layers that took much longer to draw than to copy, such as the result of a blur.
class LayerCache {
 public:
  explicit LayerCache(const CacheBudget& budget) : layers_(budget, 16 << 20) {}

  KnownLayers find(const Frame& frame, const Plan& plan, const TileKeys& keys);
  void keep(const Digest& key, PremultipliedImage pixels);

 private:
  LastingCache<PremultipliedImage> layers_;
};

}  // namespace offstage::renderer
