#pragma once

#include "renderer/support/lasting_cache.hpp"
#include "renderer/text/fonts/faces/face.hpp"

namespace offstage::renderer {

// Keeps shaped words, for the fonts and scripts in which a word is shaped alike wherever it stands.
class WordCache {
 public:
  explicit WordCache(const CacheBudget& budget) : words_(budget, 4 << 20) {}

  // Gives exactly what `face.shape()` does.
  void shape(const Face& face, const ShapingRun& run, std::vector<ShapedGlyph>& glyphs);

  CacheCounts counts() const { return words_.counts(); }

 private:
  // With its space, if one follows. Sources count from its start.
  struct Word {
    size_t byteSize() const { return glyphs.capacity() * sizeof(ShapedGlyph); }

    std::vector<ShapedGlyph> glyphs;
  };

  // Null for a word that is new or very long, which costs less when shaped with its neighbours.
  std::shared_ptr<const Word> find(const Face& face, const ShapingRun& word, const Digest& setting);

  LastingCache<Word> words_;
  size_t charactersShaped_ = 0;
  // A hash table of 16 bits from each recent word's key. A word is cached when it is seen again.
  std::vector<uint16_t> seen_;
};

}  // namespace offstage::renderer
