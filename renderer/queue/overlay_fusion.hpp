#pragma once

#include "renderer/queue/frame.hpp"

namespace offstage::renderer {

// A colour or a gentle gradient that is drawn straight over an enlarged blur, and covers the same
// pixels, is drawn on the small blur instead. The two ways differ only by rounding, because
// enlarging is linear and "over" is associative.
void fuseOverlays(Frame& frame, DrawOrder& order);

}  // namespace offstage::renderer
