#include "renderer/text/lines/text_case.hpp"

#include <unicode/casemap.h>
#include <unicode/locid.h>
#include <unicode/stringoptions.h>

#include <algorithm>

#include "renderer/text/lines/icu_status.hpp"
#include "renderer/text/lines/language.hpp"

namespace offstage::renderer {
namespace {

// A span may start or end inside a word, so it is mapped with this much of its neighbours.
constexpr size_t kCaseContext = 16;
constexpr size_t kMostUnitsFromOne = 3;

}  // namespace

std::u16string CaseMapper::mapped(std::u16string_view characters, const protocol::Span& span,
                                  icu::Edits& edits) {
  const std::string language = shapingLanguage(span.lang);
  std::u16string result(kMostUnitsFromOne * characters.size(), 0);
  UErrorCode status = U_ZERO_ERROR;
  int32_t length = 0;
  if (span.textCase == protocol::TextCase::Title) {
    if (!words_) words_.reset(icu::BreakIterator::createWordInstance(icu::Locale("en"), status));
    checkIcu(status);
    // As in CSS, the rest of a word stays as it is, which keeps acronyms.
    length = icu::CaseMap::toTitle(language.c_str(), U_TITLECASE_NO_LOWERCASE, words_.get(),
                                   characters.data(), characters.size(), result.data(),
                                   result.size(), &edits, status);
  } else {
    const auto map =
        span.textCase == protocol::TextCase::Upper ? icu::CaseMap::toUpper : icu::CaseMap::toLower;
    length = map(language.c_str(), 0, characters.data(), characters.size(), result.data(),
                 result.size(), &edits, status);
  }
  checkIcu(status);
  result.resize(length);
  return result;
}

void CaseMapper::apply(const protocol::Text& text, std::u16string& characters,
                       std::span<size_t> spanEnds) {
  const auto keepsCase = [](const protocol::Span& span) {
    return span.textCase == protocol::TextCase::None;
  };
  if (std::ranges::all_of(text.spans, keepsCase)) return;
  const std::u16string written = std::exchange(characters, {});
  for (size_t i = 0, begin = 0; i < text.spans.size(); ++i) {
    const size_t end = spanEnds[i];
    if (keepsCase(text.spans[i]) || begin == end) {
      characters.append(written, begin, end - begin);
    } else {
      const size_t from = begin - std::min(begin, kCaseContext);
      icu::Edits edits;
      const std::u16string result =
          mapped(std::u16string_view(written).substr(from, end + kCaseContext - from),
                 text.spans[i], edits);
      UErrorCode status = U_ZERO_ERROR;
      icu::Edits::Iterator places = edits.getFineIterator();
      const size_t first = places.destinationIndexFromSourceIndex(begin - from, status);
      const size_t last = places.destinationIndexFromSourceIndex(end - from, status);
      checkIcu(status);
      characters.append(result, first, last - first);
    }
    spanEnds[i] = characters.size();
    begin = end;
  }
}

}  // namespace offstage::renderer
