#pragma once

#include "renderer/fills/shapes/box_fill.hpp"

namespace offstage::renderer {

// Paints the shadow of an opaque, upright box with no offscreen pass: the smallest box with the
// same corners is blurred once, and its middle is stretched. False, with nothing drawn, if the box
// does not allow it. An inset shadow, which must have a blur, is all of the clip but the box.
// The box already has its spread.
bool paintBoxShadow(PaintContext& context, const Box& box, const protocol::Shadow& shadow,
                    const View& view);

}  // namespace offstage::renderer
