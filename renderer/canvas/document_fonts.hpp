#pragma once

#include "protocol/document.hpp"
#include "renderer/assets/asset_loader.hpp"
#include "renderer/text/typesetter.hpp"

namespace offstage {

// Reads and checks the document's `fonts`.
std::vector<DocumentFont> loadFonts(const Document& document, AssetLoader& assets,
                                    Typesetter& typesetter);

}  // namespace offstage
