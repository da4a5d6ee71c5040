#pragma once

#include <vector>

#include "renderer/text/lines/line_breaker.hpp"

namespace offstage::renderer {

// The lines that are shown.
struct TextBlock {
  std::vector<TextLine> lines;  // At least one.
  double scale = 1;             // Under 1 for text that has shrunk. It applies to the lines.
  Size size;                    // Of the line boxes, after scaling.
  bool cut = false;             // Some of the text is left out.
};

// Breaks the text into lines within `room`, whose sides may be infinite, and applies `maxLines`,
// `overflow` and `wrap`.
TextBlock fitLines(const LineBreaker& breaker, const protocol::Text& text, Size room,
                   WorkMeter& work);

}  // namespace offstage::renderer
