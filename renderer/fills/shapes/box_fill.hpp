#pragma once

#include "protocol/model/drawable.hpp"
#include "renderer/record/paint_context.hpp"

namespace offstage::renderer {

// A rectangle with round corners, in local space. A circle is one too.
struct Box {
  Rect rect;
  protocol::Radii radii{};  // They fit the rectangle.

  double largestRadius() const { return *std::max_element(radii.begin(), radii.end()); }
};

// Radii as a document gives them.
Box boxOf(const Rect& rect, const protocol::Radii& radii, const View& view);

// Boxes are the commonest shapes, so where it can, the shader works out their coverage and no mask
// is rasterised.
void fillBox(PaintContext& context, const Material& material, const Box& box, const View& view);

// False, with nothing drawn, if the stroke has to be drawn as a figure.
bool strokeBox(PaintContext& context, const Material& material, const Box& box,
               const protocol::Pen& pen, const View& view);

// Paints this far inwards from the box's edge. False, with nothing drawn, if the shader cannot.
bool fillRing(PaintContext& context, const Material& material, const Box& outer, double width,
              const View& view);

// The state of a box with coverage 1 everywhere, to share a draw call with real boxes.
Material withBoundlessBox(Material material);

// The material faded at the box's edge, or nothing if the shader cannot do that.
std::optional<Material> withBoxCoverage(const Material& material, const Box& box,
                                        const Affine& transform);

// True if circles stay circles.
bool keepsCircles(const Affine& transform);

}  // namespace offstage::renderer
