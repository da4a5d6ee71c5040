#pragma once

#include "protocol/model/drawable.hpp"
#include "renderer/record/paint_context.hpp"

namespace offstage::renderer {

// The view's clip narrowed to the part of `picture`, a local rectangle, that the progress reveals.
Clip clipToProgress(PaintContext& context, const protocol::Progress& progress, const Rect& picture,
                    const View& view);

}  // namespace offstage::renderer
