#pragma once

#include "renderer/drawables/measurer.hpp"

// The size of a picture that has an "auto" side, and the place of its root in it.
namespace offstage::renderer {

// In whole logical pixels.
Size logicalSizeOf(const protocol::Picture& picture, bool yUp, const Measurer& measurer);

// Changes the root's entry in `boxes`, which `measurer` reads, so that the root lies in the picture
// and an image fills it. `output` is `logical` after rounding to output pixels.
void fitRoot(const protocol::Picture& picture, bool yUp, Size logical, Size output,
             const Measurer& measurer, LayoutBoxes& boxes);

}  // namespace offstage::renderer
