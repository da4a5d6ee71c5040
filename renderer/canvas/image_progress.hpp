#pragma once

#include "protocol/model/drawable.hpp"
#include "renderer/canvas/easel.hpp"

namespace offstage::renderer {

// The view's clip narrowed to the part of `picture`, a local rectangle, that the progress reveals.
Clip clipToProgress(Easel& easel, const protocol::Progress& progress, const Rect& picture,
                    const View& view);

}  // namespace offstage::renderer
