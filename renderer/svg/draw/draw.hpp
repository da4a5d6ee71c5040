#pragma once

#include <functional>
#include <string>

#include "renderer/svg/picture/node.hpp"

namespace offstage::renderer::svg {

// Draws a document over an image of its own size, whose pixels are in cairo's ARGB32.
using DrawMarkup = std::function<void(const std::string& xml, PremultipliedImage& argb)>;

struct DrawingCost {
  double work = 0;  // In WorkMeter's units.
  double peakBytes = 0;
};

// Goes through every step of draw() but calls no library. It stops once it is past `mostWork`.
DrawingCost costOfDrawing(const NodePtr& picture, const Rect& area, PixelSize size,
                          double mostWork);

// Writes the picture as plain SVG for this view of it, in one or more documents. It has no limits
// of its own, so find the cost first.
PremultipliedImage draw(const NodePtr& picture, const Rect& area, PixelSize size,
                        DrawMarkup drawMarkup);

}  // namespace offstage::renderer::svg
