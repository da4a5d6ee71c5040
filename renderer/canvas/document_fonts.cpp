#include "renderer/canvas/document_fonts.hpp"

#include "renderer/canvas/warning_log.hpp"

namespace offstage {

std::vector<DocumentFont> loadFonts(const Document& document, AssetLoader& assets,
                                    Typesetter& typesetter) {
  std::vector<DocumentFont> fonts;
  for (const FontDeclaration& declaration : document.fonts) {
    blame(&document.json->find("fonts")->items()[fonts.size()], "src", [&] {
      fonts.push_back({declaration, assets.load(declaration.src)});
      typesetter.check(fonts.back());
    });
  }
  return fonts;
}

}  // namespace offstage
