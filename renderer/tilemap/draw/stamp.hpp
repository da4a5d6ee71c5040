#pragma once

#include "renderer/tilemap/draw/tile_picture.hpp"

namespace offstage::renderer {

// A tile's picture as it is put on the map: turned, scaled, tinted and moved.
struct Stamp {
  Stamp() = default;  // It draws nothing.
  // One that is only flipped or turned by quarters is moved to whole pixels.
  Stamp(TilePicture& tile, Affine toMap, const Color& color);

  // Repeats a stamp that is only moved, all over `area`.
  void repeatOver(const PixelRect& area);
  // Sets `digest` from all that decides its pixels, so call it last.
  void computeDigest();

  TilePicture* picture = nullptr;
  Affine toPicture;  // From the map's pixels.
  PixelRect bounds;
  Color tint;
  bool copies = false;  // Each of the map's pixels is one of the picture's.
  bool repeats = false;
  // Its alpha is never filtered. Otherwise, where two tiles meet, two half covered pixels would let
  // a quarter of the background through.
  bool sharpAlpha = false;
  Digest digest;
};

}  // namespace offstage::renderer
