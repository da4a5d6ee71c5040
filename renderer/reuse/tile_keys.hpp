#pragma once

#include "renderer/queue/plan.hpp"
#include "renderer/reuse/tile_grid.hpp"

namespace offstage::renderer {

// For each painting and backdrop, a digest for each tile of all that decides its pixels.
using TileKeys = IdVector<TextureId, TileGrid<Digest>>;

// Tiles with one key have the same pixels, in any frame. A key does not depend on where bitmaps lie
// in the atlases. What is drawn in 3D is not looked into: its keys come from `neverUsed`.
TileKeys keysOfTiles(const Frame& frame, const Plan& plan, uint64_t neverUsed);

}  // namespace offstage::renderer
