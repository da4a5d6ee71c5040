#pragma once

#include "renderer/canvas/image_sources.hpp"
#include "renderer/canvas/sprite_fill.hpp"

namespace offstage::renderer {

// An image drawable with its pixels found.
struct LoadedImage {
  const protocol::Image* fields = nullptr;
  const SourceImage* source = nullptr;
  Rect crop;                  // In the source's pixels.
  bool inRoundedBox = false;  // A side that followed from its aspect was rounded.
};

// Errors point into `json`, the drawable's object.
LoadedImage loadImage(const protocol::Image& fields, const protocol::Json* json,
                      ImageSources& sources);

// The image's box, which keeps its aspect where the document leaves a side open.
Size imageBox(const LoadedImage& image, const protocol::Extent& width,
              const protocol::Extent& height);

// How many output pixels one of the image's becomes, along the more stretched axis.
// Stretching that `slice` asks for does not count.
double enlargement(const LoadedImage& image, Size size, const View& view);

void paintImage(Easel& easel, const LoadedImage& image, Size size, const View& view);

}  // namespace offstage::renderer
