#pragma once

#include <hb.h>

namespace offstage::renderer {

// True if no substitution or positioning of the font can start at a space, match one or skip one.
// A space then hides the words on its two sides from each other. When in doubt this is false.
bool spacesPartWords(hb_font_t* font);

}  // namespace offstage::renderer
