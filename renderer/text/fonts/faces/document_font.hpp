#pragma once

#include <functional>
#include <memory>

#include "protocol/model/text.hpp"
#include "renderer/assets/asset.hpp"
#include "renderer/image/bitmap.hpp"

namespace offstage::renderer {

class BitmapFace;

// A font that the document brings.
struct DocumentFont {
  protocol::FontDeclaration declaration;
  AssetPtr file;
  std::shared_ptr<const BitmapFace> bitmapFace;  // Null unless the file is a BMFont.
};

// An image that holds a bitmap font's glyphs.
struct FontPage {
  Digest digest;
  PixelSize size;
  std::function<PremultipliedImage(const PixelRect&)> cut;
};

// Finds a page by the name that the font gives it.
using FindFontPage = std::function<FontPage(std::string_view name)>;

}  // namespace offstage::renderer
