#include "renderer/resources/document_fonts.hpp"

#include "protocol/base/blame.hpp"

namespace offstage::renderer {
namespace {

FontPage fontPageOf(const SourceImage& image) {
  // Text has no way to warn of it.
  if (image.lacksLastBytes) throw Error(ErrorCode::InvalidAsset, "a page's file is cut short");
  return {image.digest, image.size, [resample = image.resample](const PixelRect& rect) {
            return resample(toRect(rect), sizeOf(rect));
          }};
}

}  // namespace

DocumentFonts::DocumentFonts(std::span<const protocol::FontDeclaration> declarations,
                             ImageSources& images, Typesetter& typesetter, WorkMeter& work)
    : images_(images), typesetter_(typesetter), work_(work) {
  AssetLoader& assets = images.assets();
  for (const protocol::FontDeclaration& declaration : declarations) {
    int pages = 0;
    const auto findPage = [&](std::string_view name) {
      if (declaration.page.empty()) {
        return fontPageOf(images.sourceOfBitmap(assets.loadBeside(declaration.src, name)));
      }
      return blame(declaration.place, "page", [&] {
        if (++pages > 1) {
          throw Error(ErrorCode::InvalidValue, R"("page" is for a font that has only one)");
        }
        return fontPageOf(
            images.sourceOfBitmap(assets.loadPage(declaration.src, declaration.page)));
      });
    };
    fonts_.push_back(blame(declaration.place, "src", [&] {
      return typesetter.open(declaration, assets.load(declaration.src), findPage);
    }));
    if (!declaration.page.empty() && pages == 0) {
      throw Error(ErrorCode::InvalidValue,
                  R"("page" is the image of a bitmap font, and this font has none)",
                  declaration.place.member("page").pointer());
    }
  }
}

TextLayout DocumentFonts::layout(const protocol::Text& text, const protocol::Extent& width,
                                 const protocol::Extent& height) {
  TextLayout result = typesetter_.layout(text, width, height, fonts_, work_, aspectFinder());
  faces_.insert(result.faces.begin(), result.faces.end());
  return result;
}

double DocumentFonts::longestWord(const protocol::Text& text) {
  return typesetter_.longestWord(text, fonts_, work_, aspectFinder());
}

FindAspect DocumentFonts::aspectFinder() const {
  return [this](const protocol::InlineImage& image) {
    const PixelSize size = blame(image.place, "src", [&] { return images_.find(image.src).size; });
    return 1.0 * size.width / size.height;
  };
}

}  // namespace offstage::renderer
