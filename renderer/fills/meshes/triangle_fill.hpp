#pragma once

#include "protocol/model/drawable.hpp"
#include "renderer/record/paint_context.hpp"
#include "renderer/resources/images/source_image.hpp"

namespace offstage::renderer {

// One command. The outline is anti-aliased, and edges between triangles leave no seam. `source` is
// the image that the uvs read, or null.
void fillTriangles(PaintContext& context, const protocol::Triangles& fields,
                   const SourceImage* source, Size size, const View& view);

}  // namespace offstage::renderer
