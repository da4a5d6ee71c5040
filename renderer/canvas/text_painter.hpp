#pragma once

#include "renderer/canvas/easel.hpp"
#include "renderer/text/typesetter.hpp"

namespace offstage::renderer {

struct SetText {
  const protocol::Text* fields = nullptr;
  TextLayout layout;
};

// In local space, with strokes and shadows.
Rect inkOf(const SetText& text, const View& view);

void paintText(Easel& easel, const SetText& text, const View& view);

}  // namespace offstage::renderer
