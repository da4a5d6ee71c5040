#pragma once

#include "protocol/model/document.hpp"
#include "renderer/canvas/image_sources.hpp"
#include "renderer/text/typesetter.hpp"

namespace offstage::renderer {

// Reads and checks the document's `fonts`. They last no longer than `images`.
std::vector<DocumentFont> loadFonts(const protocol::Document& document, ImageSources& images,
                                    Typesetter& typesetter);

}  // namespace offstage::renderer
