#pragma once

#include "protocol/model/document.hpp"
#include "renderer/effects/layer.hpp"

namespace offstage::renderer {

Rect extentOf(const protocol::ClipShape& shape);

// In opaque white.
void fillClipShape(PaintContext& context, const protocol::ClipShape& shape, const View& view);

// These return the view's clip narrowed by one more.

// By the alpha of whatever is painted.
Clip clipToPainting(PaintContext& context, const View& view, const PaintStep& paint);

Clip clipToShape(PaintContext& context, const protocol::ClipShape& shape, const View& view);

Clip clipToStencil(PaintContext& context, const protocol::StencilClip& stencil, const View& view,
                   const PaintStep& paintStencil);

}  // namespace offstage::renderer
