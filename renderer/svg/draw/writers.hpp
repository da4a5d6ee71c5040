#pragma once

#include "renderer/svg/draw/library_limits.hpp"
#include "renderer/svg/draw/page.hpp"

// The writers of each kind of node, which call one another. They write only what librsvg 2.54 draws
// as browsers do, leave out what cannot be seen, and charge what librsvg will spend.
namespace offstage::renderer::svg {

// Where a node is drawn.
struct View {
  View under(const Affine& transform) const {
    return {toDevice * transform, visible, penScale, inTile};
  }
  View showing(const PixelRect& pixels) const { return {toDevice, pixels, penScale, inTile}; }
  // The visible pixels that a rectangle of the node's touches.
  PixelRect pixelsOf(const Rect& rect) const {
    return rect.empty() ? PixelRect{} : roundOut(toDevice.boundsOf(rect)).intersected(visible);
  }

  Affine toDevice;
  PixelRect visible;
  Vec2 penScale;        // The pixels in a unit of a pen that does not scale.
  bool inTile = false;  // The device is a pattern's tile, where librsvg makes no layers properly.
};

// Pixels that librsvg has drawn on a page of their own. There are none in a dry run.
struct Raster {
  PremultipliedImage pixels;
  PixelRect area;
  Affine toDevice;
};

// nodes.cpp
void write(Page& page, const NodePtr& node, const View& view);
// On a page of its own if this one is nested too deeply.
void writeWithinDepth(Page& page, const NodePtr& node, const View& view);
Raster drawnApart(Job& job, const NodePtr& node, View view);

// shapes.cpp
constexpr double kWorkPerWrittenPoint = 10;
void write(Page& page, const Shape& shape, const View& view);
// Writes a path element up to its paint. Its data is in the space that `toDevice` maps.
void startPath(Page& page, const protocol::Path& path, const Affine& toDevice);

// paints.cpp
struct WrittenPaint {
  std::string value;  // Of a fill or a stroke.
  double workPerPixel = 0;
};
// Defines a paint of the view's node, for an element whose space `elementToDevice` maps.
WrittenPaint writePaint(Page& page, const Paint& paint, const View& view,
                        const Affine& elementToDevice);

// images.cpp
void write(Page& page, const Image& image, const View& view);
void write(Page& page, Raster raster, const PixelRect& visible);
// A data: URI.
std::string uriOf(Page& page, Raster raster);
// What a raster costs for each pixel, beyond drawing it.
constexpr double kRasterPixelWork = 8;

// filters.cpp
Raster drawnFilter(Job& job, const Filtered& filtered, const View& view);

}  // namespace offstage::renderer::svg
