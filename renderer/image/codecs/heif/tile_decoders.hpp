#pragma once

#include "renderer/image/codecs/heif/heif_picture.hpp"
#include "renderer/image/codecs/heif/planes.hpp"

namespace offstage::renderer {

struct TileOptions {
  // Encoders round a size up to whole blocks. A tile that is larger still is refused unread.
  int64_t mostPixels() const { return int64_t{size.width + 128} * (size.height + 128); }

  PixelSize size;
  // Skips the filters that smooth the edges of blocks, for a picture that is then shrunk.
  bool rough = false;
  int threads = 1;
};

// These open their libraries at first use, and may run on several threads at once.
Planes decodeHevcTile(const HeifItem& item, const TileOptions& options);
Planes decodeAv1Tile(const HeifItem& item, const TileOptions& options);

// The tiles of a grid that hold `area`, joined. `rough` is as in TileOptions.
Planes decodeTiles(const TileGrid& grid, const PixelRect& area, bool rough);

}  // namespace offstage::renderer
