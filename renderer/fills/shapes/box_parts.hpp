#pragma once

#include <vector>

#include "protocol/base/geometry.hpp"

namespace offstage::renderer {

// How far a corner's arc is from the side, at this distance from the top or bottom.
inline double arcInset(double radius, double depth) {
  return depth < radius ? radius - std::sqrt(depth * (2 * radius - depth)) : 0;
}

// An upright rounded box, or its stroke, in frame pixels.
struct UprightBox {
  Rect bounds;
  double smallestRadius = 0;
  double largestRadius = 0;
  double strokeWidth = 0;  // Inwards from the edge.
};

// Rectangles that do not overlap, and leave out only pixels that the box does not touch.
struct BoxParts {
  std::vector<PixelRect> rim;       // Where an edge or the stroke may pass.
  std::vector<PixelRect> interior;  // Wholly inside those.
};

// Follows large corners in steps, so that few pixels are left for the costly shader.
BoxParts splitBox(const UprightBox& box);

}  // namespace offstage::renderer
