#pragma once

#include "protocol/model/filter.hpp"
#include "renderer/fills/shapes/box_fill.hpp"
#include "renderer/queue/shader_pass.hpp"

namespace offstage::renderer {

// Replaces what the current target holds under the box with a filtered copy of it.
void filterBackdrop(PaintContext& context, const protocol::FilterList& filter, const Box& box,
                    View view);

// Gives the shader the filtered backdrop, and paints what it makes of that in the box.
void shadeBackdrop(PaintContext& context, const protocol::FilterList& filter, ShaderPass pass,
                   const Box& box, View view);

}  // namespace offstage::renderer
