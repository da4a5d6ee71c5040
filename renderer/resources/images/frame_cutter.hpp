#pragma once

#include "renderer/atlas/sprite_atlas.hpp"
#include "renderer/image/bitmap.hpp"

namespace offstage::renderer {

// The pixels in `window` of a frame's picture as it was before packing: upright, untrimmed, and
// with nothing of its neighbours. The frame's region lies inside the page.
template <PixelFormat Format>
Bitmap<Format> cutFrame(const Bitmap<Format>& page, const AtlasFrame& frame,
                        const PixelRect& window);

// What a frame's polygon adds to the cost of that, in WorkMeter units.
double polygonWork(const AtlasFrame& frame);

}  // namespace offstage::renderer
