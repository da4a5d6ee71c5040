#pragma once

#include <unordered_map>
#include <variant>

#include "protocol/document.hpp"
#include "renderer/assets/asset_loader.hpp"
#include "renderer/assets/image_library.hpp"
#include "renderer/canvas/image_painter.hpp"
#include "renderer/canvas/shape_painter.hpp"
#include "renderer/canvas/text_painter.hpp"

namespace offstage {

// A drawable with its box known and its assets found.
struct Measured {
  const Drawable* drawable = nullptr;
  Size size;
  std::variant<std::monostate, Shape, LoadedImage, SetText> content;
};

// Finds the box of a drawable, which can take loading an image or setting a text.
class Measurer {
 public:
  Measurer(const Document& document, AssetLoader& assets, ImageLibrary& images,
           Typesetter& typesetter, WorkMeter& work);
  Measurer(const Measurer&) = delete;
  ~Measurer() { images_.endRender(); }

  Measured measure(const Drawable& drawable) {
    return measure(drawable, drawable.width, drawable.height);
  }
  // With other sizes than the drawable's own.
  Measured measure(const Drawable& drawable, const Extent& width, const Extent& height);

  // Time spent so far on reading, decoding and resampling assets.
  double assetMs() const { return assetMs_; }

 private:
  const SourceImage& sourceImage(std::string_view src);

  AssetLoader& assets_;
  ImageLibrary& images_;
  Typesetter& typesetter_;
  WorkMeter& work_;
  std::vector<DocumentFont> fonts_;
  std::unordered_map<std::string_view, SourceImage> sources_;
  double assetMs_ = 0;
};

}  // namespace offstage
