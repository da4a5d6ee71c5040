// Highway includes this once for each set of instructions.
#if defined(OFFSTAGE_KERNELS_PNG_TOKENS) == defined(HWY_TARGET_TOGGLE)
#ifdef OFFSTAGE_KERNELS_PNG_TOKENS
#undef OFFSTAGE_KERNELS_PNG_TOKENS
#else
#define OFFSTAGE_KERNELS_PNG_TOKENS
#endif

#include <algorithm>
#include <array>

#include "renderer/image/codecs/deflate/pixel_tokens.hpp"
#include "renderer/image/codecs/kernels/word_lists.hpp"

HWY_BEFORE_NAMESPACE();
namespace offstage::renderer::HWY_NAMESPACE {

// The values are PNG's.
enum class PngFilter : uint8_t { None = 0, Up = 2, Paeth = 4 };

// Makes tokens of the pieces of a row. A piece ends where the next one starts, so `starts` has one
// entry more than there are pieces.
template <int Channels>
class TokenWriter {
 public:
  TokenWriter(size_t width, PixelTokens& tokens)
      : colors_(width), starts_(width), distances_(width), tokens_(tokens) {
    tokens.count = 0;
  }

  void addByte(uint8_t byte) {
    for (int i = 0; i < Channels; ++i) tokens_.entries(i)[tokens_.count] = PixelTokens::kNothing;
    tokens_.entries(0)[tokens_.count] = byte;
    tokens_.extraBits()[tokens_.count++] = 0;
  }

  // Only repeats of a pixel become copies.
  void addUnmatched(const uint32_t* colors, const uint32_t* starts, size_t count) {
    add(colors, starts, count, [](size_t, Words length) HWY_ATTR {
      return hn::IfThenZeroElse(length == allWords(Channels), allWords(Channels));
    });
  }

  // `found` says how far back each piece's match is, which may be too far. Returns how many are
  // left once they are joined.
  size_t addMatched(const uint32_t* colors, const uint32_t* starts, uint32_t* found, size_t count) {
    uint32_t* distances = distances_.data();
    found[-1] = distances[-1] = 0;
    for (size_t i = 0; i < count; i += kWordLanes) {
      const Words distance = wordsAt(found + i);
      const auto isPixel = wordsAt(starts + i + 1) - wordsAt(starts + i) == allWords(Channels);
      // Repeats are cheapest to copy from the pixel before, unless they extend that one's copy.
      const Words fallback = hn::IfThenZeroElse(isPixel, allWords(Channels));
      const auto serves = hn::AndNot(isOver(distance, kFarthestCopy),
                                     hn::Or(isPixel, distance == wordsAt(found + i - 1)));
      storeWords(hn::IfThenElse(serves, distance, fallback), distances + i);
    }
    // Neighbours with one distance are one copy.
    uint32_t* joinedColors = colors_.data();
    uint32_t* joinedStarts = starts_.data();
    size_t joined = 0;
    for (size_t i = 0; i < count; i += kWordLanes) {
      const Words distance = wordsAt(distances + i);
      const auto extends =
          hn::AndNot(distance == allWords(0), distance == wordsAt(distances + i - 1));
      const auto begins =
          hn::AndNot(extends, hn::FirstN(kWordTag, std::min(count - i, kWordLanes)));
      const LanePicker pick(begins);
      storeWords(pick(wordsAt(colors + i)), joinedColors + joined);
      storeWords(pick(wordsAt(starts + i)), joinedStarts + joined);
      storeWords(pick(distance), found + joined);
      joined += pick.count();
    }
    joinedStarts[joined] = starts[count];
    add(joinedColors, joinedStarts, joined,
        [found](size_t i, Words) HWY_ATTR { return wordsAt(found + i); });
    return joined;
  }

 private:
  using Fields = std::array<uint16_t*, Channels + 1>;

  static HWY_INLINE WordMask isOver(Words words, int32_t bound) {
    return hn::RebindMask(kWordTag, hn::BitCast(kIntTag, words) > hn::Set(kIntTag, bound));
  }

  // A distance of zero makes a piece literal.
  template <typename DistanceOf>
  void add(const uint32_t* colors, const uint32_t* starts, size_t count, DistanceOf distanceOf) {
    Fields fields;
    for (int i = 0; i <= Channels; ++i) fields[i] = tokens_.entries(i);
    size_t next = tokens_.count;
    for (size_t i = 0; i < count;) {
      const Words length = wordsAt(starts + i + 1) - wordsAt(starts + i);
      store(wordsAt(colors + i), length, distanceOf(i, length), fields, next);
      const size_t taken = std::min(count - i, kWordLanes);
      const auto tooLong = hn::And(isOver(length, kLongestCopy), hn::FirstN(kWordTag, taken));
      if (hn::AllFalse(kWordTag, tooLong)) [[likely]] {
        i += taken;
        next += taken;
      } else {
        const size_t lane = hn::FindFirstTrue(kWordTag, tooLong);
        next = split(fields, next + lane, starts[i + lane + 1] - starts[i + lane]);
        i += lane + 1;
      }
    }
    tokens_.count = next;
  }

  static HWY_INLINE void store(Words color, Words length, Words distance, const Fields& fields,
                               size_t at) {
    // A distance's symbol is its exponent and its next bit, which a float keeps side by side.
    const auto offset = hn::BitCast(kIntTag, distance - allWords(1));
    const Words top = hn::ShiftRight<22>(hn::BitCast(kWordTag, hn::ConvertTo(kFloatTag, offset)));
    const auto lowest = hn::ConvertTo(kIntTag, hn::BitCast(kFloatTag, hn::ShiftLeft<22>(top)));

    const auto isLiteral = distance == allWords(0);
    const auto put = [&](int field, Words literal, Words copy) HWY_ATTR {
      const hn::Rebind<uint16_t, decltype(kWordTag)> tag;
      const Words entry = hn::IfThenElse(isLiteral, literal & allWords(0xff), copy);
      hn::StoreU(hn::DemoteTo(tag, hn::BitCast(kIntTag, entry)), tag, fields[field] + at);
    };
    put(0, color, allWords(PixelTokens::kNothing));
    if constexpr (Channels == 4) put(1, hn::ShiftRight<8>(color), allWords(PixelTokens::kNothing));
    put(Channels - 2, hn::ShiftRight<8 * (Channels - 2)>(color),
        length + allWords(PixelTokens::entryOfLength(0)));
    put(Channels - 1, hn::ShiftRight<8 * (Channels - 1)>(color),
        top + allWords(PixelTokens::kFirstDistance - 2 * 127));
    put(Channels, allWords(0), hn::BitCast(kWordTag, offset - lowest));
  }

  // Makes several copies of the one at `at`, and returns their end.
  static HWY_INLINE size_t split(const Fields& fields, size_t at, unsigned length) {
    std::array<uint16_t, Channels + 1> token;
    for (int i = 0; i <= Channels; ++i) token[i] = fields[i][at];
    for (; length > 0; ++at) {
      const unsigned part =
          length <= kLongestCopy ? length : std::min(kLongestCopy, length - kShortestCopy);
      token[Channels - 2] = PixelTokens::entryOfLength(part);
#pragma GCC unroll 5
      for (int i = 0; i <= Channels; ++i) fields[i][at] = token[i];
      length -= part;
    }
    return at;
  }

  WordArray colors_;
  WordArray starts_;
  WordArray distances_;
  PixelTokens& tokens_;
};

}  // namespace offstage::renderer::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
