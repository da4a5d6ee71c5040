#include "renderer/text/lines/segmenter.hpp"

#include <fmt/core.h>
#include <unicode/ubidi.h>
#include <unicode/uchar.h>
#include <unicode/ustring.h>

#include <algorithm>
#include <array>
#include <span>

#include "protocol/base/error.hpp"
#include "renderer/text/lines/brackets.hpp"
#include "renderer/text/lines/icu_status.hpp"

namespace offstage::renderer {
namespace {

// Placing marks takes time in the square of their number.
constexpr uint32_t kMaxClusterLength = 256;
// For each UTF-16 unit, with as many open brackets as ICU is ever given.
constexpr double kBidiWorkPerUnit = 50;
// Stands for an image. The Unicode algorithms treat it as CSS treats one.
constexpr char16_t kObject = u'\uFFFC';

void appendUtf16(std::u16string& characters, std::string_view utf8) {
  if (utf8.empty()) return;
  const size_t before = characters.size();
  characters.resize(before + utf8.size());
  int32_t length = 0;
  UErrorCode status = U_ZERO_ERROR;
  u_strFromUTF8WithSub(&characters[before], utf8.size(), &length, utf8.data(), utf8.size(),
                       u'\uFFFD', nullptr, &status);
  checkIcu(status);
  characters.resize(before + length);
}

// Latin letters, punctuation and currency signs, which are a cluster each and run left to right.
bool isPlainLatin(char16_t c) {
  return (c < 0x2B0 && c != u'\r') || (c >= 0x2010 && c <= 0x2027) || (c >= 0x20A0 && c <= 0x20BF);
}

Cluster::Kind kindOfCluster(std::u16string_view characters) {
  const char16_t c = characters.front();
  if (c == u'\t') return Cluster::Kind::Tab;
  if ((c >= u'\n' && c <= u'\r') || c == 0x85 || c == 0x2028 || c == 0x2029) {
    return Cluster::Kind::Newline;
  }
  if (c < u' ' || (c >= 0x7F && c < 0xA0)) return Cluster::Kind::Control;
  // No-break spaces are not among these: they never hang.
  const bool space = c == u' ' || (c > 0xFF && u_isWhitespace(c) != 0);
  return space && characters.size() == 1 ? Cluster::Kind::Space : Cluster::Kind::Printed;
}

UScriptCode ownScript(std::u16string_view characters) {
  UErrorCode status = U_ZERO_ERROR;
  const UScriptCode script = uscript_getScript(baseOf(characters), &status);
  return script == USCRIPT_INHERITED || script == USCRIPT_UNKNOWN ? USCRIPT_COMMON : script;
}

// Spaces, digits and punctuation take the script before them, or at the start the one after.
void resolveScripts(const ClusteredText& text, std::span<Cluster> paragraph) {
  for (Cluster& cluster : paragraph) cluster.script = ownScript(text.charactersOf(cluster));
  const auto first = std::ranges::find_if(
      paragraph, [](const Cluster& cluster) { return cluster.script != USCRIPT_COMMON; });
  UScriptCode current = first == paragraph.end() ? USCRIPT_LATIN : first->script;
  for (Cluster& cluster : paragraph) {
    if (cluster.script == USCRIPT_COMMON) cluster.script = current;
    current = cluster.script;
  }
}

void resolveBidi(const ClusteredText& text, std::span<Cluster> paragraph,
                 protocol::TextDirection direction) {
  const uint32_t begin = paragraph.front().begin;
  std::u16string_view characters(&text.characters[begin], paragraph.back().end - begin);
  const std::u16string simpler = withFewOpenBrackets(characters);
  if (!simpler.empty()) characters = simpler;
  UBiDiLevel level = UBIDI_DEFAULT_LTR;
  if (direction != protocol::TextDirection::Auto)
    level = direction == protocol::TextDirection::RightToLeft ? 1 : 0;
  const Handle<UBiDi, ubidi_close> bidi(ubidi_open());
  UErrorCode status = U_ZERO_ERROR;
  ubidi_setPara(bidi.get(), characters.data(), characters.size(), level, nullptr, &status);
  const UBiDiLevel* levels = ubidi_getLevels(bidi.get(), &status);
  checkIcu(status);
  const bool rightToLeft = ubidi_getParaLevel(bidi.get()) == 1;
  for (Cluster& cluster : paragraph) {
    cluster.bidiLevel = levels[cluster.begin - begin];
    cluster.inRightToLeftParagraph = rightToLeft;
  }
}

void resolveParagraphs(ClusteredText& text, protocol::TextDirection direction) {
  for (auto begin = text.clusters.begin(); begin != text.clusters.end();) {
    auto end =
        std::ranges::find(begin, text.clusters.end(), Cluster::Kind::Newline, &Cluster::kind);
    if (end != text.clusters.end()) ++end;
    resolveScripts(text, {begin, end});
    resolveBidi(text, {begin, end}, direction);
    begin = end;
  }
}

// Under `break-all`, letters and digits break as ideographs do.
std::u16string withLettersAsIdeographs(const ClusteredText& text) {
  constexpr std::array kLetters{U_LB_ALPHABETIC, U_LB_HEBREW_LETTER, U_LB_NUMERIC, U_LB_AMBIGUOUS,
                                U_LB_COMPLEX_CONTEXT};
  std::u16string characters = text.characters;
  for (const Cluster& cluster : text.clusters) {
    const int kind = u_getIntPropertyValue(baseOf(text.charactersOf(cluster)), UCHAR_LINE_BREAK);
    if (std::ranges::count(kLetters, kind) == 0) continue;
    std::fill(&characters[cluster.begin], &characters[cluster.end], u'\u4E00');
  }
  return characters;
}

// Scripts that need a dictionary have no spaces to break at, so `keep-all` leaves them alone.
bool isKeptTogether(const ClusteredText& text, const Cluster& cluster) {
  const char32_t base = baseOf(text.charactersOf(cluster));
  return (U_GET_GC_MASK(base) & (U_GC_L_MASK | U_GC_N_MASK)) != 0 &&
         u_getIntPropertyValue(base, UCHAR_LINE_BREAK) != U_LB_COMPLEX_CONTEXT;
}

// Splits a cluster that has taken in an image, as a mark after one would.
void separateImages(const protocol::Text& text, std::span<const size_t> spanEnds,
                    Cluster& cluster) {
  if (text.spans[cluster.span].image) {
    cluster.end = cluster.begin + 1;
    return;
  }
  for (size_t span = cluster.span; spanEnds[span] < cluster.end; ++span) {
    if (text.spans[span + 1].image) cluster.end = spanEnds[span];
  }
}

}  // namespace

UBreakIterator* Segmenter::start(BreakIterator& iterator, UBreakIteratorType type,
                                 std::u16string_view characters) {
  UErrorCode status = U_ZERO_ERROR;
  // Named, so that the machine's locale plays no part. The rules are those of CSS's default.
  if (!iterator) iterator.reset(ubrk_open(type, "en@lb=normal", nullptr, 0, &status));
  checkIcu(status);
  ubrk_setText(iterator.get(), characters.data(), characters.size(), &status);
  checkIcu(status);
  return iterator.get();
}

ClusteredText Segmenter::segment(const protocol::Text& text, WorkMeter& work) {
  ClusteredText result;
  std::vector<size_t> spanEnds;
  spanEnds.reserve(text.spans.size());
  for (const protocol::Span& span : text.spans) {
    if (span.image) {
      result.characters += kObject;
    } else {
      appendUtf16(result.characters, span.text);
    }
    spanEnds.push_back(result.characters.size());
  }
  cases_.apply(text, result.characters, spanEnds);
  const bool plain = text.direction != protocol::TextDirection::RightToLeft &&
                     std::ranges::all_of(result.characters, isPlainLatin);
  UBreakIterator* graphemes =
      plain ? nullptr : start(graphemes_, UBRK_CHARACTER, result.characters);

  result.clusters.reserve(result.characters.size());
  uint32_t boundary = 0;
  uint32_t span = 0;
  for (uint32_t begin = 0; begin < result.characters.size(); begin = result.clusters.back().end) {
    if (boundary == begin) boundary = plain ? boundary + 1 : ubrk_next(graphemes);
    while (spanEnds[span] <= begin) ++span;
    Cluster& cluster = result.clusters.emplace_back();
    cluster.begin = begin;
    cluster.end = boundary;
    cluster.span = span;
    if (cluster.end - cluster.begin > kMaxClusterLength) {
      throw Error(ErrorCode::LimitExceeded,
                  fmt::format("a character and its combining marks are {} UTF-16 units long; the "
                              "limit is {}",
                              cluster.end - cluster.begin, kMaxClusterLength));
    }
    cluster.kind = kindOfCluster(result.charactersOf(cluster));
    if (!plain) {
      separateImages(text, spanEnds, cluster);
      if (text.spans[cluster.span].image) cluster.kind = Cluster::Kind::Image;
    }
  }
  if (plain) return result;
  work.charge(kBidiWorkPerUnit * result.characters.size(), "finding the directions of text");
  resolveParagraphs(result, text.direction);
  return result;
}

void Segmenter::markLineBreaks(ClusteredText& text, protocol::WordBreak wordBreak) {
  const bool breaksAll = wordBreak == protocol::WordBreak::BreakAll;
  const std::u16string ideographs = breaksAll ? withLettersAsIdeographs(text) : u"";
  UBreakIterator* lines = start(lines_, UBRK_LINE, breaksAll ? ideographs : text.characters);
  uint32_t next = 0;
  for (Cluster& cluster : text.clusters) {
    while (next < cluster.begin) next = ubrk_next(lines);
    cluster.mayStartLine = next == cluster.begin && !cluster.inLigature;
  }
  if (wordBreak != protocol::WordBreak::KeepAll) return;
  bool afterLetter = false;
  for (Cluster& cluster : text.clusters) {
    const bool letter = isKeptTogether(text, cluster);
    if (afterLetter && letter) cluster.mayStartLine = false;
    afterLetter = letter;
  }
}

}  // namespace offstage::renderer
