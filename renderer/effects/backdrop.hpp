#pragma once

#include "protocol/model/filter.hpp"
#include "renderer/fills/box_fill.hpp"

namespace offstage::renderer {

// Replaces what the current target holds under the box with a filtered copy of it.
void filterBackdrop(PaintContext& context, const protocol::FilterList& filter, const Box& box,
                    View view);

}  // namespace offstage::renderer
