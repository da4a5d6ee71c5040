#pragma once

#include "renderer/queue/frame.hpp"

namespace offstage {

// The parts of `outer` that lie outside `hole`. Some may be empty.
std::array<PixelRect, 4> subtract(const PixelRect& outer, const PixelRect& hole);

// Cuts out of large patches what later opaque rectangles will overwrite. No pixel changes.
void trimHiddenPixels(Frame& frame, const DrawOrder& order);

}  // namespace offstage
