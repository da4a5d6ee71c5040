#pragma once

#include <memory>
#include <span>

#include "renderer/support/cache_budget.hpp"
#include "renderer/support/work_meter.hpp"
#include "renderer/text/fonts/faces/document_font.hpp"
#include "renderer/text/lines/text_layout.hpp"

namespace offstage::renderer {

// Finds fonts, shapes text and breaks it into lines. Caches last between renders.
class Typesetter {
 public:
  explicit Typesetter(const CacheBudget& budget = CacheBudget());
  ~Typesetter();

  // Throws InvalidAsset or UnsupportedFormat, naming the file, unless it is a usable font.
  DocumentFont open(const protocol::FontDeclaration& declaration, const AssetPtr& file,
                    const FindFontPage& findPage);

  // Lines wrap at the width or, without one, at the maximum width.
  TextLayout layout(const protocol::Text& text, const protocol::Extent& width,
                    const protocol::Extent& height, std::span<const DocumentFont> fonts,
                    WorkMeter& work, const FindAspect& findAspect = {});

  // The least width at which no word is split. Without wrapping that is the widest line, or
  // zero if `overflow` deals with a longer one.
  double longestWord(const protocol::Text& text, std::span<const DocumentFont> fonts,
                     WorkMeter& work, const FindAspect& findAspect = {});

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace offstage::renderer
