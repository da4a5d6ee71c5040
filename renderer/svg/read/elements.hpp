#pragma once

#include "renderer/svg/read/document.hpp"

// The readers of each kind of element, which call one another. `style` is the element's own.
namespace offstage::renderer::svg {

// structure.cpp
NodePtr readElement(const Element& element, const Style& parent, const Scope& scope);
NodePtr readChildren(const Element& element, const Style& style, const Scope& scope);
// The children of a pattern, marker, mask or clip, which inherit from where they are written.
NodePtr readInPlace(const Element& element, const Scope& scope);

// viewports.cpp
struct Viewport {
  Affine transform;  // From the inside to the outside.
  Size size;         // Inside.
};
std::optional<Rect> viewBoxOf(std::string_view text);
// Absent if nothing can show.
std::optional<Viewport> fitViewBox(const std::optional<Rect>& viewBox, const Rect& rect,
                                   std::string_view preserveAspectRatio);
// The rectangle of a filter, mask or pattern. `attribute` gives its x, y, width and height.
std::optional<Rect> regionOf(const std::function<std::string_view(std::string_view)>& attribute,
                             bool ofBox, const std::optional<Rect>& box, const Style& style,
                             const Scope& scope);
// The same for a filter or a mask, which reach a little beyond the box unless they say otherwise.
std::optional<Rect> effectRegionOf(const Element& effect, std::string_view unitsName,
                                   const std::optional<Rect>& box, const Scope& scope);
// From "objectBoundingBox" units, in which the box is 1 by 1.
Affine fromUnitsOf(const Rect& box);

// root.cpp
Size naturalSizeOf(const Element& root);
NodePtr readRoot(const Markup& markup, Size size, Reading& reading);

// shapes.cpp
bool isShape(const Element& element);
protocol::Path roundedPath(const Rect& rect, Vec2 radii);
Geometry geometryOf(const Element& element, const Style& style, const Scope& scope);
NodePtr readShape(const Element& element, const Style& style, const Scope& scope);

// paints.cpp. Paint servers are fitted to `box`, and dashes are multiplied by `dashScale`.
Shape paintedShape(OutlinePtr outline, const Rect& box, const Style& style, const Scope& scope,
                   double dashScale = 1);
double strokeWidthOf(const Style& style, const Scope& scope);
// "fill", "stroke" and "markers".
std::array<std::string_view, 3> paintOrderOf(const Style& style);

// paint_servers.cpp. Absent if it cannot be used there.
std::optional<Paint> readPaintServer(const Element& server, const Rect& box, const Scope& scope);

// markers.cpp
NodePtr readMarkers(const Geometry& geometry, const Style& style, const Scope& scope);

// images.cpp
NodePtr readImage(const Element& element, const Style& style, const Scope& scope);
// What an image or an feImage links to, fitted to a rectangle. A side that is absent is its own.
NodePtr readLinkedImage(const Element& element, Vec2 corner, std::optional<double> width,
                        std::optional<double> height, const Style& style, const Scope& scope);

// texts.cpp
NodePtr readText(const Element& element, const Style& style, const Scope& scope);
// What can be drawn of a foreignObject.
NodePtr readLabel(const Element& element, const Style& style, const Scope& scope);

// foreign_objects.cpp. Notes that its HTML is left out, and returns true, if that would draw
// anything.
bool noteForeignObject(const Element& element, const Style& style, const Scope& scope);

// effects.cpp: a filter, a clip, a mask, opacity and blending, in that order.
NodePtr withEffects(NodePtr node, const Style& style, const Scope& scope);
std::optional<Blend> blendNamed(std::string_view name);
// The box that a keyword such as "fill-box" names.
Rect referenceBox(std::string_view keyword, const std::optional<Rect>& box, const Style& style,
                  const Scope& scope);

// placement.cpp. A transform in the style wins over the attribute.
Affine transformOf(std::string_view attribute, const Style& style, const std::optional<Rect>& box,
                   const Scope& scope, std::string_view defaultOrigin = {});
Affine transformOf(const Element& element, const Style& style, const std::optional<Rect>& box,
                   const Scope& scope);

// clip_shapes.cpp: circle(), ellipse(), inset(), polygon() and the like. Absent if it is not read.
std::optional<Shape> basicShape(std::string_view text, const Rect& box, const LengthBasis& basis);

// filters.cpp
NodePtr withFilters(NodePtr node, const Style& style, const Scope& scope);

}  // namespace offstage::renderer::svg
