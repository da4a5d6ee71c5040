#pragma once

#include "renderer/fills/images/slice_fill.hpp"

namespace offstage::renderer {

struct ImageOutline {
  SlicedImage picture;  // Most have no borders and do not repeat.
  Rect area;            // Where all of the picture's source goes, before it is mirrored.
  Box box;              // What is shown of it.
  double width = 1;
  bool hollow = false;  // Otherwise it also lies under the picture, and so leaves no seam.
};

// Paints what lies within the width of the pixels that are at least half opaque.
void fillImageOutline(PaintContext& context, const ImageOutline& outline, Material material,
                      const View& view);

}  // namespace offstage::renderer
