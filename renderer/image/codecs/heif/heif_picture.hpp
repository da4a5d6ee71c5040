#pragma once

#include "renderer/image/codecs/heif/heif_items.hpp"
#include "renderer/image/codecs/heif/planes.hpp"
#include "renderer/image/ops/orientation.hpp"

namespace offstage::renderer {

// Coded images of one size, row by row. A plain image is a grid of one.
struct TileGrid {
  PixelSize codedSize() const {
    return {columns * tileSize.width, static_cast<int>(tiles.size()) / columns * tileSize.height};
  }

  std::vector<const HeifItem*> tiles;
  int columns = 1;
  PixelSize tileSize;
  PixelSize size;  // The tiles may reach past it.
};

// How to make a file's primary image. It points into the items.
struct HeifPicture {
  TileGrid color;
  std::optional<TileGrid> alpha;  // Of the same size.
  bool isPremultiplied = false;
  PixelRect crop;  // In the grid.
  Orientation orientation;
  std::string_view profile;
  std::optional<VideoCodes> codes;  // Absent: those of the coded data.
  double peakNits = 0;
};

// Throws InvalidAsset or UnsupportedFormat.
HeifPicture readHeifPicture(const HeifItems& items);

// The pictures of an AVIF's or HEIC's sequence, or 1 if it has none.
size_t countHeifFrames(std::string_view file);

}  // namespace offstage::renderer
