#pragma once

#include <vector>

#include "protocol/base/footprint.hpp"
#include "renderer/queue/frame.hpp"

namespace offstage::renderer {

// Those of the background and of each drawable that drew something, in the order of drawing. The
// frame must be as it was recorded: later stages cut one drawable's patches to suit another's.
std::vector<Footprint> footprintsOf(const Frame& frame);

// Stands for the picture that they make.
Digest digestOfFootprints(const std::vector<Footprint>& footprints);

}  // namespace offstage::renderer
