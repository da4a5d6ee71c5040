#pragma once

#include <variant>

#include "protocol/document.hpp"
#include "renderer/canvas/image_painter.hpp"
#include "renderer/canvas/point_painter.hpp"
#include "renderer/canvas/shape_painter.hpp"
#include "renderer/canvas/text_painter.hpp"
#include "renderer/canvas/triangle_painter.hpp"

namespace offstage {

// A drawable with its box known and its assets found.
struct Measured {
  const Drawable* drawable = nullptr;
  Size size;
  std::variant<std::monostate, Shape, LoadedImage, SetText, LoadedTriangles, Dots> content;
};

// Finds the box of a drawable, which can take loading an image or setting a text.
class Measurer {
 public:
  Measurer(const Document& document, ImageSources& images, Typesetter& typesetter, WorkMeter& work);

  Measured measure(const Drawable& drawable) {
    return measure(drawable, drawable.width, drawable.height);
  }
  // With other sizes than the drawable's own.
  Measured measure(const Drawable& drawable, const Extent& width, const Extent& height);

 private:
  ImageSources& images_;
  Typesetter& typesetter_;
  WorkMeter& work_;
  std::vector<DocumentFont> fonts_;
};

}  // namespace offstage
