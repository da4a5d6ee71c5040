#include "renderer/text/fonts/word_cache.hpp"

#include <unicode/uchar.h>

#include <algorithm>
#include <array>

namespace offstage::renderer {
namespace {

// A command that sets less text than this would not win back the time to read a font's rules.
constexpr size_t kCharactersBeforeCaching = 2000;
constexpr size_t kLongestCachedWord = 24;
constexpr size_t kRecentWords = 1 << 15;

// Anything else may be a mark or a joiner, which makes one cluster with the space before it.
bool mayStartWord(char16_t c) { return c < u'\u0300' || (U_GET_GC_MASK(c) & U_GC_LC_MASK) != 0; }

uint32_t endOfWord(const ShapingRun& run, uint32_t begin) {
  uint32_t end = begin + 1;
  while (end < run.end && (run.text[end - 1] != u' ' || !mayStartWord(run.text[end]))) ++end;
  return end;
}

// HarfBuzz has no rules of its own for these scripts.
bool canShapeByWords(const Face& face, const ShapingRun& run) {
  return !run.rightToLeft && run.features.empty() &&
         (run.script == "Latn" || run.script == "Cyrl" || run.script == "Grek") &&
         face.shapesWordsApart();
}

}  // namespace

std::shared_ptr<const WordCache::Word> WordCache::find(const Face& face, const ShapingRun& word,
                                                       const Digest& setting) {
  const uint32_t length = word.end - word.begin;
  if (length > kLongestCachedWord) return nullptr;
  std::array<char16_t, kLongestCachedWord> characters{};
  word.text.copy(characters.data(), length, word.begin);
  const Digest key = digestOf(setting, characters, length);
  const auto mark = static_cast<uint16_t>(key.high);
  if (std::exchange(seen_[key.low % kRecentWords], mark) != mark) return nullptr;
  return words_.get(key, [&] {
    Word made;
    made.glyphs.reserve(length);
    face.shape(word, made.glyphs);
    for (ShapedGlyph& glyph : made.glyphs) glyph.source -= word.begin;
    return made;
  });
}

void WordCache::shape(const Face& face, const ShapingRun& run, std::vector<ShapedGlyph>& glyphs) {
  charactersShaped_ += run.end - run.begin;
  if (charactersShaped_ < kCharactersBeforeCaching || !canShapeByWords(face, run)) {
    return face.shape(run, glyphs);
  }
  seen_.resize(kRecentWords);
  const Digest setting = digestOf(face.digest(), digestOfBytes(run.script),
                                  digestOfBytes(run.language), run.ligatures);
  ShapingRun waiting = run;
  const auto shapeWaitingUpTo = [&](uint32_t end) {
    waiting.end = end;
    if (waiting.begin < end) face.shape(waiting, glyphs);
  };
  for (ShapingRun part = run; part.begin < run.end; part.begin = part.end) {
    part.end = endOfWord(run, part.begin);
    const auto word = find(face, part, setting);
    if (!word) continue;
    shapeWaitingUpTo(part.begin);
    for (const ShapedGlyph& glyph : word->glyphs) glyphs.emplace_back(glyph).source += part.begin;
    waiting.begin = part.end;
  }
  shapeWaitingUpTo(run.end);
}

}  // namespace offstage::renderer
