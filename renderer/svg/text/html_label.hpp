#pragma once

#include "renderer/svg/text/characters.hpp"

namespace offstage::renderer::svg {

// The words of a foreignObject's HTML, in lines centred in its box, as diagram tools use it. Empty
// unless they about fill the box's height: anything else needs a real layout.
TextContent labelOf(const Element& foreignObject, const Style& style, const Rect& box,
                    Styler& styler, WorkMeter& meter);

}  // namespace offstage::renderer::svg
