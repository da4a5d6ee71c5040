#include "renderer/image/codecs/deflate/text_deflater.hpp"

#include <array>
#include <memory>
#include <utility>

#include "renderer/image/ops/vectorized.hpp"

namespace offstage::renderer {
namespace {

constexpr unsigned kRgb = 3;

// A pixel and a copy are both three entries of one table, so that writing them takes no branch.
// The entries are the literals, then the lengths, the distance symbols, and one of no bits.
constexpr unsigned kFirstLength = 256;
constexpr unsigned kFirstDistance = 512;
constexpr unsigned kNoEntry = kFirstDistance + kDistanceSymbols;

// 16 bits for each entry, and then the distance's extra bits.
using TextToken = uint64_t;

constexpr TextToken tokenOf(uint64_t first, uint64_t second, uint64_t third, uint64_t extra = 0) {
  return first | second << 16 | third << 32 | extra << 48;
}
constexpr size_t entryOf(TextToken token, int index) { return token >> 16 * index & 0xffff; }

inline TextToken copyToken(unsigned length, unsigned distance) {
  const auto code = RangeCode::ofDistance(distance);
  return tokenOf(kFirstLength + length - kShortestCopy, kFirstDistance + code.symbol, kNoEntry,
                 code.extraBits);
}

inline uint64_t wordAt(const uint8_t* bytes) {
  uint64_t word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

// Up to 16.
inline unsigned firstEqualBytes(const uint8_t* a, const uint8_t* b) {
#if defined(__SSE2__) && !defined(__clang__)
  using Bytes = char __attribute__((vector_size(16), aligned(1), may_alias));
  const auto equal = *reinterpret_cast<const Bytes*>(a) == *reinterpret_cast<const Bytes*>(b);
  return __builtin_ctz(~__builtin_ia32_pmovmskb128(reinterpret_cast<Bytes>(equal)));
#else
  const unsigned first = std::countr_zero(wordAt(a) ^ wordAt(b)) / 8;
  return first < 8 ? first : first + std::countr_zero(wordAt(a + 8) ^ wordAt(b + 8)) / 8;
#endif
}

// In whole pixels.
inline unsigned equalBytes(const uint8_t* at, unsigned distance, unsigned most) {
  unsigned count = 0;
  for (unsigned equal = 16; equal == 16 && count < most; count += equal) {
    equal = firstEqualBytes(at + count, at + count - distance);
  }
  return std::min(count, most) / kRgb * kRgb;
}

// Where the pixels with each hash were last seen.
template <int Pixels, int SlotBits>
class LastSeen {
 public:
  // Returns how far back that was, or 0 if it is too far.
  unsigned replace(uint64_t word, unsigned at) {
    const size_t slot = (word << (64 - 8 * kRgb * Pixels)) * 0x9e3779b97f4a7c15 >> (64 - SlotBits);
    const unsigned distance = static_cast<uint16_t>(at - std::exchange(places_[slot], at));
    return distance & -static_cast<unsigned>(distance <= kFarthestCopy);
  }

 private:
  std::array<uint16_t, 1 << SlotBits> places_{};
};

// Returns the end of the tokens, of which there is at most one for each pixel and each line.
OFFSTAGE_VECTORIZED TextToken* findTextTokens(std::span<const uint8_t> lines, unsigned lineSize,
                                              TextToken* next) {
  LastSeen<2, 12> pairs;
  LastSeen<1, 10> singles;
  for (unsigned at = 0; at < lines.size();) {
    const unsigned end = at + lineSize;
    *next++ = tokenOf(lines[at++], kNoEntry, kNoEntry);
    while (at < end) {
      const uint8_t* here = &lines[at];
      const uint64_t word = wordAt(here);
      if (at > kRgb && (word ^ wordAt(here - kRgb)) << 16 == 0) {
        const unsigned stop = at + equalBytes(here, kRgb, end - at);
        for (; stop - at > kLongestCopy; at += kLongestCopy)
          *next++ = copyToken(kLongestCopy, kRgb);
        *next++ = copyToken(stop - at, kRgb);
        at = stop;
        continue;
      }
      // Masks in place of branches, which would be mispredicted at every other pixel.
      const auto maskOf = [](bool condition) { return -static_cast<uint64_t>(condition); };
      const unsigned pair = pairs.replace(word, at);
      const unsigned single = singles.replace(word, at);
      const unsigned byPair = firstEqualBytes(here, here - pair) / kRgb * kRgb & maskOf(pair != 0);
      const unsigned bySingle =
          kRgb & maskOf(single != 0) & maskOf((word ^ wordAt(here - single)) << 40 == 0);
      const unsigned distance = single ^ ((single ^ pair) & maskOf(byPair > bySingle));
      unsigned length = std::min(std::max(byPair, bySingle), end - at);
      if (length + kRgb > 16) length = equalBytes(here, distance, std::min(end - at, kLongestCopy));
      const uint64_t isLiteral = maskOf(length == 0);
      const TextToken copy = copyToken(length, std::max(distance, 1U));
      *next++ = copy ^ ((copy ^ tokenOf(here[0], here[1], here[2])) & isLiteral);
      at += length | (kRgb & isLiteral);
    }
  }
  return next;
}

struct TextEntry {
  uint32_t bits = 0;
  uint8_t length = 0;
  uint8_t extraCount = 0;  // Of a distance, whose extra bits are in the token.
};
using TextEntries = std::array<TextEntry, kNoEntry + 1>;

// Works on a copy of the writer, which can stay in registers.
OFFSTAGE_VECTORIZED BitWriter writeTextTokens(std::span<const TextToken> tokens,
                                              const TextEntries& entries, const BitWriter& start) {
  BitWriter out = start;
  for (const TextToken token : tokens) {
    const TextEntry a = entries[entryOf(token, 0)];
    const TextEntry b = entries[entryOf(token, 1)];
    const TextEntry c = entries[entryOf(token, 2)];
    out.put(a.bits | (b.bits | (c.bits | token >> 48) << b.length) << a.length,
            a.length + b.length + c.length + b.extraCount);
    out.flush();
  }
  return out;
}

}  // namespace

bool isDenseText(const StraightImage& rows) {
  constexpr int kRowStep = 6;
  std::array<uint32_t, 256> colorOfGreen{};
  int looked = 0;
  int edges = 0;
  int strangers = 0;  // With the green of an earlier pixel, but another colour.
  for (int y = std::min(kRowStep / 2, rows.height - 1); y < rows.height; y += kRowStep) {
    uint32_t left = 0;
    for (int x = 0; x < rows.width; ++x) {
      uint32_t color = 0;
      std::memcpy(&color, rows.at(x, y), sizeof color);
      if (color == left) continue;
      left = color;
      const uint32_t earlier = std::exchange(colorOfGreen[rows.at(x, y)[1]], color);
      ++edges;
      strangers += static_cast<int>(earlier != 0) & static_cast<int>(earlier != color);
    }
    looked += rows.width;
    if (strangers > 16 + edges / 16) return false;
  }
  return edges > looked / 16 && strangers <= edges / 16;
}

size_t deflateText(std::span<const uint8_t> lines, size_t lineSize, std::span<uint8_t> out) {
  OFFSTAGE_ASSERT(out.size() >= deflatedSizeBound(lines.size()) && lines.size() < INT32_MAX);
  OFFSTAGE_ASSERT(lineSize % kRgb == 1 && lines.size() % lineSize == 0);
  // NOLINTNEXTLINE(modernize-avoid-c-arrays): left uninitialised.
  const auto memory =
      std::make_unique_for_overwrite<TextToken[]>(lines.size() / lineSize * (lineSize / kRgb + 1));
  const std::span tokens(memory.get(), findTextTokens(lines, lineSize, memory.get()));

  std::array<std::array<uint32_t, kNoEntry + 1>, 3> uses{};
  for (const TextToken token : tokens) {
    for (int i = 0; i < 3; ++i) ++uses[i][entryOf(token, i)];
  }
  std::array<uint32_t, kBlockSymbols> counts{};
  for (unsigned i = 0; i < 256; ++i) {
    counts[i] = uses[0][i] + uses[1][i] + uses[2][i];
    counts[RangeCode::ofLength(kShortestCopy + i).symbol] += uses[0][kFirstLength + i];
  }
  counts[kEndOfBlock] = 1;
  const std::vector<HuffmanCode> symbols = huffmanCodes(counts, kLongestCode);
  const std::vector<HuffmanCode> distances =
      huffmanCodes(std::span(uses[1]).subspan(kFirstDistance, kDistanceSymbols), kLongestCode);

  TextEntries entries;
  const auto entryFor = [](HuffmanCode code, unsigned extraBits, int extraCount) {
    return TextEntry{code.bits | extraBits << code.length,
                     static_cast<uint8_t>(code.length + extraCount)};
  };
  for (unsigned i = 0; i < 256; ++i) {
    const auto length = RangeCode::ofLength(kShortestCopy + i);
    entries[i] = entryFor(symbols[i], 0, 0);
    entries[kFirstLength + i] =
        entryFor(symbols[length.symbol], length.extraBits, length.extraCount);
  }
  for (unsigned i = 0; i < kDistanceSymbols; ++i) {
    entries[kFirstDistance + i] = entryFor(distances[i], 0, 0);
    entries[kFirstDistance + i].extraCount = std::max(i / 2, 1U) - 1;
  }
  BitWriter writer{out.data()};
  startBlock(symbols, distances, writer);
  writer = writeTextTokens(tokens, entries, writer);
  endBlock(symbols, writer);
  return writer.next - out.data();
}

}  // namespace offstage::renderer
