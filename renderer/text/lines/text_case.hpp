#pragma once

#include <unicode/brkiter.h>
#include <unicode/edits.h>

#include <memory>
#include <span>
#include <string>

#include "protocol/model/text.hpp"

namespace offstage::renderer {

// Gives each span its `case`, by the rules of its language.
class CaseMapper {
 public:
  // `characters` are those of all spans, which end at `spanEnds`. A letter may become several.
  void apply(const protocol::Text& text, std::u16string& characters, std::span<size_t> spanEnds);

 private:
  std::u16string mapped(std::u16string_view characters, const protocol::Span& span,
                        icu::Edits& edits);

  std::unique_ptr<icu::BreakIterator> words_;
};

}  // namespace offstage::renderer
