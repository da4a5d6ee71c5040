#pragma once

#include "renderer/device/device.hpp"
#include "renderer/reuse/band_cache.hpp"
#include "renderer/reuse/layer_cache.hpp"

namespace offstage::renderer {

// What is kept of earlier frames.
struct ReuseCaches {
  explicit ReuseCaches(const CacheBudget& budget)
      : bands(budget), layers(budget), compressed(budget, 8 << 20) {}

  BandCache bands;
  LayerCache layers;
  LastingCache<CompressedBand> compressed;
  uint64_t framesSeen = 0;
};

// A frame that is ready to be drawn.
struct PlannedFrame {
  PixelRect bounds() const { return frame.textures[kFrameTexture].bounds; }

  const Frame& frame;
  const Plan& plan;
  Device& device;
  Stats& stats;  // Gets the times of drawing and reading, and the reused pixels.
};

// Draws the frame, or leaves that until its bands are asked for. Nothing else may use the device
// meanwhile. With null `caches`, all of it is drawn. The bands are the same either way.
std::unique_ptr<BandSource> drawBands(const PlannedFrame& planned, ReuseCaches* caches);

// For the three ways to do that.
StraightImage readDrawn(const PlannedFrame& planned, const PixelRect& area);
std::unique_ptr<BandSource> drawUnseenTiles(const PlannedFrame& planned, ReuseCaches& caches);
// Null if the frame's effects do not allow it.
std::unique_ptr<BandSource> drawInSections(const PlannedFrame& planned);

}  // namespace offstage::renderer
