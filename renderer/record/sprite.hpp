#pragma once

#include "renderer/image/bitmap.hpp"
#include "renderer/record/sprite_outline.hpp"

namespace offstage::renderer {

// An image ready for the atlas, inside a border of one texel so that filtering never reaches a
// neighbour.
struct Sprite {
  enum class Border { Transparent, Wrapped };

  Sprite(const PremultipliedImage& image, Border border);

  PixelSize size() const { return {bordered.width - 2, bordered.height - 2}; }
  size_t byteSize() const { return bordered.byteSize(); }

  PremultipliedImage bordered;
  PixelRect ink;  // The texels that are not transparent, the border not counted.
  SpriteOutline outline;
  bool opaque = true;
};

}  // namespace offstage::renderer
