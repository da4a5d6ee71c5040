#pragma once

#include <cstdint>

#include "renderer/reuse/tile_grid.hpp"

namespace offstage::renderer {

// Some of the tiles of a rectangle.
class TileSet {
 public:
  TileSet() = default;
  explicit TileSet(const PixelRect& bounds) : tiles_(bounds) {}

  // Adds each tile that `area` touches.
  void add(const PixelRect& area);

  bool empty() const { return count_ == 0; }
  // From 0 to 1.
  double share() const;
  // The bounds of all that was added, which may end inside a tile.
  const PixelRect& extent() const { return extent_; }

  // Replaces `parts` with those of `area` that lie in the set and its extent, in few rectangles.
  void cut(const PixelRect& area, std::vector<PixelRect>& parts) const;

 private:
  TileGrid<uint8_t> tiles_;
  size_t count_ = 0;
  PixelRect extent_;
};

}  // namespace offstage::renderer
