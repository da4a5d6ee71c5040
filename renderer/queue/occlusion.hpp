#pragma once

#include "renderer/queue/frame.hpp"

namespace offstage::renderer {

// Cuts out of large patches, and of clears, what later opaque rectangles will overwrite. No pixel
// changes.
void trimHiddenPixels(Frame& frame, const DrawOrder& order);

}  // namespace offstage::renderer
