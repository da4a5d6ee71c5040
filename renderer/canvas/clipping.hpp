#pragma once

#include "protocol/model/document.hpp"
#include "renderer/canvas/layer.hpp"

namespace offstage::renderer {

Rect extentOf(const protocol::ClipShape& shape);

// In opaque white.
void fillClipShape(Easel& easel, const protocol::ClipShape& shape, const View& view);

// These return the view's clip narrowed by one more.

Clip clipToShape(Easel& easel, const protocol::ClipShape& shape, const View& view);

Clip clipToStencil(Easel& easel, const protocol::StencilClip& stencil, const View& view,
                   const Painter& paintStencil);

}  // namespace offstage::renderer
