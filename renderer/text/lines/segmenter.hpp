#pragma once

#include <unicode/ubrk.h>

#include "protocol/model/text.hpp"
#include "renderer/support/work_meter.hpp"
#include "renderer/text/fonts/faces/clusters.hpp"
#include "renderer/text/fonts/faces/handle.hpp"
#include "renderer/text/lines/text_case.hpp"

namespace offstage::renderer {

// The Unicode algorithms, which need no font: clusters, scripts, bidi levels and line breaks.
class Segmenter {
 public:
  ClusteredText segment(const protocol::Text& text, WorkMeter& work);

  // A step of its own because most texts fit their width and can do without it.
  void markLineBreaks(ClusteredText& text, protocol::WordBreak wordBreak);

 private:
  using BreakIterator = Handle<UBreakIterator, ubrk_close>;

  static UBreakIterator* start(BreakIterator& iterator, UBreakIteratorType type,
                               std::u16string_view characters);

  CaseMapper cases_;
  BreakIterator graphemes_;
  BreakIterator lines_;
};

}  // namespace offstage::renderer
