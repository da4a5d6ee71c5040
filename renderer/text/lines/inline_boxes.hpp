#pragma once

#include <vector>

#include "renderer/text/lines/shaper.hpp"
#include "renderer/text/lines/text_layout.hpp"

namespace offstage::renderer {

// The room that a span takes in a line apart from its glyphs, in pixels before any shrinking.
struct InlineBox {
  double raise = 0;    // Of its baseline, over the line's.
  double padding = 0;  // Of its background, left and right together.
  Size image;
};

struct InlineBoxes {
  std::vector<InlineBox> spans;
  double textSize = 0;     // The font size of the text itself.
  double linePadding = 0;  // Of the text's own background.
  bool padded = false;     // Some padding is not zero.
};

// Also gives the clusters of images their advances.
InlineBoxes measureInlineBoxes(const protocol::Text& text, const Shaper& shaper,
                               const FindAspect& findAspect, ClusteredText& clustered);

}  // namespace offstage::renderer
