#pragma once

#include <set>

#include "protocol/model/document.hpp"
#include "renderer/resources/images/image_sources.hpp"
#include "renderer/text/typesetter.hpp"

namespace offstage::renderer {

// Sets the text of one render, with the fonts that its document brings.
class DocumentFonts {
 public:
  // Reads and checks the fonts. They last no longer than `images`.
  DocumentFonts(std::span<const protocol::FontDeclaration> declarations, ImageSources& images,
                Typesetter& typesetter, WorkMeter& work);

  TextLayout layout(const protocol::Text& text, const protocol::Extent& width,
                    const protocol::Extent& height);
  double longestWord(const protocol::Text& text);

  // Of all the text laid out so far.
  const std::set<std::shared_ptr<const Face>>& facesUsed() const { return faces_; }

 private:
  FindAspect aspectFinder() const;

  ImageSources& images_;
  Typesetter& typesetter_;
  WorkMeter& work_;
  std::vector<DocumentFont> fonts_;
  std::set<std::shared_ptr<const Face>> faces_;
};

}  // namespace offstage::renderer
