#include "renderer/text/word_cache.hpp"

#include <unicode/uchar.h>

#include <algorithm>
#include <array>

namespace offstage::renderer {
namespace {

// Labels and names repeat few words, and a word costs more alone than in its run.
constexpr uint32_t kShortestCachedRun = 48;
// Reading a font's rules takes about as long as shaping this much, which one picture seldom has.
constexpr size_t kUnitsBeforeCaching = 20'000;
constexpr size_t kLongestCachedWord = 24;

// Anything else may be a mark or a joiner, which makes one cluster with the space before it.
bool mayStartWord(char16_t c) { return c < u'\u0300' || (U_GET_GC_MASK(c) & U_GC_LC_MASK) != 0; }

uint32_t endOfWord(const ShapingRun& run, uint32_t begin) {
  uint32_t end = begin + 1;
  while (end < run.end && !(run.text[end - 1] == u' ' && mayStartWord(run.text[end]))) ++end;
  return end;
}

}  // namespace

// HarfBuzz has no rules of its own for these scripts.
bool WordCache::suits(const Face& face, const ShapingRun& run) {
  if (run.end - run.begin < kShortestCachedRun || run.rightToLeft || !run.features.empty())
    return false;
  if (run.script != "Latn" && run.script != "Cyrl" && run.script != "Grek") return false;
  unitsSeen_ += run.end - run.begin;
  return unitsSeen_ > kUnitsBeforeCaching && face.shapesWordsApart();
}

void WordCache::shape(const Face& face, const ShapingRun& run, std::vector<ShapedGlyph>& glyphs) {
  if (!suits(face, run)) return face.shape(run, glyphs);
  const Digest setting = digestOf(face.digest(), digestOfBytes(run.script),
                                  digestOfBytes(run.language), run.ligatures);
  for (ShapingRun part = run; part.begin < run.end; part.begin = part.end) {
    part.end = endOfWord(run, part.begin);
    const uint32_t length = part.end - part.begin;
    if (length > kLongestCachedWord) {
      face.shape(part, glyphs);
      continue;
    }
    std::array<char16_t, kLongestCachedWord> characters{};
    run.text.copy(characters.data(), length, part.begin);
    const auto word = words_.get(digestOf(setting, characters, length), [&] {
      Word made;
      made.glyphs.reserve(length);
      face.shape(part, made.glyphs);
      for (ShapedGlyph& glyph : made.glyphs) glyph.source -= part.begin;
      return made;
    });
    for (const ShapedGlyph& glyph : word->glyphs) glyphs.emplace_back(glyph).source += part.begin;
  }
}

}  // namespace offstage::renderer
