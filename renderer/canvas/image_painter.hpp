#pragma once

#include "renderer/canvas/sprite_fill.hpp"

namespace offstage {

// An image drawable with its pixels found.
struct LoadedImage {
  const Image* fields = nullptr;
  const SourceImage* source = nullptr;
  Rect crop;
};

// Throws if the crop misses the image.
LoadedImage cropImage(const Image& fields, const SourceImage& source);

// The image's box, which keeps its aspect where the document leaves a side open.
Size imageBox(const LoadedImage& image, const Extent& width, const Extent& height);

// How many output pixels one of the image's becomes, along the more stretched axis.
double enlargement(const LoadedImage& image, Size size, const View& view);

void paintImage(Easel& easel, const LoadedImage& image, Size size, const View& view);

}  // namespace offstage
