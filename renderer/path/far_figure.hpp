#pragma once

#include "renderer/path/rasterizer.hpp"

namespace offstage::renderer {

// The part of a figure that lies in `window`, as polygons in device space. Those of a fill keep its
// rule, and those of a stroke are to be filled by the non-zero rule. This works in doubles, for
// figures that do not suit cairo.
protocol::Path polygonsWithin(const Figure& figure, const Rect& window);

}  // namespace offstage::renderer
