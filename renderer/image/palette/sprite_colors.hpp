#pragma once

#include "renderer/image/bitmap.hpp"

namespace offstage::renderer {

// The image with at most this many colours, chosen for artwork and a small file. It is dithered
// only where a smooth area would show bands. What is transparent, opaque or in the palette stays
// so.
StraightImage withFewerColors(const StraightImage& image, int colors);

}  // namespace offstage::renderer
