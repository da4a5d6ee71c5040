#pragma once

#include "protocol/model/drawable.hpp"
#include "renderer/canvas/easel.hpp"

namespace offstage::renderer {

// Replaces what the current target holds under the box with a blurred copy of it.
void paintBackdropBlur(Easel& easel, const protocol::BackdropBlur& fields, Size size,
                       const View& view);

}  // namespace offstage::renderer
