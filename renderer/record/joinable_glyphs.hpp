#pragma once

#include <unordered_map>
#include <vector>

#include "renderer/record/coverage_mask.hpp"
#include "renderer/support/digest.hpp"

namespace offstage::renderer {

// A glyph whose mask is ready to be joined with those of its neighbours.
struct JoinableGlyph {
  const CoverageMask* coverage = nullptr;  // The frame's atlas keeps it alive.
  PixelRect bounds;                        // Of the coverage.
  Digest key;                              // Of the coverage.
  uint64_t subject = 0;                    // Stands for the glyph, wherever in a pixel it starts.
};

// Those that one frame has used. A page repeats a few hundred of them thousands of times, so they
// are found by a number, which is quicker to make than a key.
class JoinableGlyphs {
 public:
  static constexpr int kPhaseBits = 4;

  // Numbers what the glyphs of a text share: a face, a size, a transform and a pen.
  uint32_t numberOf(const Digest& style) {
    return styles_.try_emplace(style, styles_.size()).first->second;
  }
  // It has no coverage the first time, or if another has taken its place since. It is valid until
  // the next call. `phase` says where in its pixel the glyph starts.
  JoinableGlyph& at(uint32_t style, uint32_t index, uint32_t phase) {
    constexpr uint64_t kOdd = 0x9e37'79b9'7f4a'7c15;
    const uint64_t number = (uint64_t{style} << 32 | index) << kPhaseBits | phase;
    if (slots_.empty()) slots_.resize(1 << kSlotBits);
    uint16_t& slot = slots_[number * kOdd >> (64 - kSlotBits)];
    if (slot == 0) {
      entries_.emplace_back();
      slot = entries_.size();
    }
    Entry& entry = entries_[slot - 1];
    if (entry.number != number) entry = {number};
    return entry.glyph;
  }

 private:
  static constexpr int kSlotBits = 13;

  struct Entry {
    uint64_t number = 0;
    JoinableGlyph glyph;
  };

  std::unordered_map<Digest, uint32_t, Digest::Hash> styles_;
  std::vector<uint16_t> slots_;  // By a hash of its number: 1 more than an entry's index, or 0.
  std::vector<Entry> entries_;
};

}  // namespace offstage::renderer
