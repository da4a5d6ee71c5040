#pragma once

#include "protocol/document.hpp"
#include "renderer/canvas/layer.hpp"

namespace offstage {

// These return the view's clip narrowed by one more.

Clip clipToShape(Easel& easel, const ClipShape& shape, const View& view);

Clip clipToStencil(Easel& easel, const StencilClip& stencil, const View& view,
                   const Painter& paintStencil);

}  // namespace offstage
