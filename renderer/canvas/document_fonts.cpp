#include "renderer/canvas/document_fonts.hpp"

#include "protocol/json/values.hpp"
#include "renderer/canvas/warning_log.hpp"

namespace offstage::renderer {
namespace {

FontPage fontPageOf(const SourceImage& image) {
  return {image.digest, image.size, [resample = image.resample](const PixelRect& rect) {
            return resample(toRect(rect), sizeOf(rect));
          }};
}

}  // namespace

std::vector<DocumentFont> loadFonts(const protocol::Document& document, ImageSources& images,
                                    Typesetter& typesetter) {
  std::vector<DocumentFont> fonts;
  if (document.fonts.empty()) return fonts;
  AssetLoader& assets = images.assets();
  for (const protocol::Json& entry : document.json->find("fonts")->items()) {
    if (protocol::isAbsent(entry)) continue;
    const protocol::FontDeclaration& declaration = document.fonts[fonts.size()];
    const auto findPage = [&](std::string_view name) {
      return fontPageOf(images.sourceOf(assets.loadBeside(declaration.src, name)));
    };
    fonts.push_back(blame(&entry, "src", [&] {
      return typesetter.open(declaration, assets.load(declaration.src), findPage);
    }));
  }
  return fonts;
}

}  // namespace offstage::renderer
