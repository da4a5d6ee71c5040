#pragma once

#include "renderer/svg/picture/node.hpp"

// Nodes that look like a shape's stroke or fill, and that librsvg draws much faster.
namespace offstage::renderer::svg {

// A solid stroke of one colour, as many short ones.
NodePtr inPieces(const Shape& shape);

// A pattern of which one tile covers the shape, as that tile's content, clipped. Design tools fill
// a shape with an image in this way. Null for any other fill.
NodePtr asClippedTile(const Shape& shape);

}  // namespace offstage::renderer::svg
