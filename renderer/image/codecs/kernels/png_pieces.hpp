// Highway includes this once for each set of instructions.
#if defined(OFFSTAGE_KERNELS_PNG_PIECES) == defined(HWY_TARGET_TOGGLE)
#ifdef OFFSTAGE_KERNELS_PNG_PIECES
#undef OFFSTAGE_KERNELS_PNG_PIECES
#else
#define OFFSTAGE_KERNELS_PNG_PIECES
#endif

#include <array>
#include <cstring>
#include <utility>

#include "renderer/image/codecs/kernels/png_tokens.hpp"

HWY_BEFORE_NAMESPACE();
namespace offstage::renderer::HWY_NAMESPACE {

// Cuts filtered rows into pieces, and finds an earlier piece to copy each from. A piece is a pixel
// that differs from the last, or all the repeats that follow one. Flat areas then cost almost
// nothing, and each step is a loop with no branch to mispredict.
template <int Channels>
class PieceCoder {
 public:
  PieceCoder(PixelSize size, PixelTokens& tokens)
      : width_(size.width),
        colors_(size.area()),
        starts_(size.area()),
        keys_(2 * size.area()),
        pairSlots_(width_),
        singleSlots_(width_),
        distances_(width_),
        tokens_(width_, tokens) {
    // Empty slots of the hash tables point at these pieces, which lie too far back to be copied.
    std::fill_n(keys_.data(), 2 * kFirstPiece, 0);
    std::fill_n(starts_.data(), kFirstPiece, 0);
  }

  // Borrows the two words before the row, and leaves them zero.
  void addRow(PngFilter filter, uint32_t* row) {
    startRow(filter);
    row[-1] = row[-2] = ~row[0];
    const size_t end = cut(row);
    row[-1] = row[-2] = 0;
    const size_t count = end - first_;
    // In photos and gradients the search finds little. So a predicted row is searched only soon
    // after an unpredicted one, or after one in which the search joined many pieces.
    if (filter == PngFilter::None) triesLeft_ = kTries;
    if (triesLeft_ == 0) return tokens_.addUnmatched(&colors_[first_], &starts_[first_], count);
    hash(end);
    search(end);
    const size_t joined =
        tokens_.addMatched(&colors_[first_], &starts_[first_], distances_.data(), count);
    triesLeft_ = count - joined > count / 6 ? kTries : triesLeft_ - 1;
    first_ = end;
  }

  void addRepeatedRow() {
    startRow(PngFilter::Up);
    colors_[first_] = colors_[first_ + 1] = 0;
    starts_[first_] = rowEnd_ - Channels * width_;
    starts_[first_ + 1] = starts_[first_] + Channels;
    starts_[first_ + 2] = rowEnd_;
    tokens_.addUnmatched(&colors_[first_], &starts_[first_], std::min<size_t>(width_, 2));
  }

 private:
  static constexpr size_t kFirstPiece = 2;
  static constexpr int kTries = 4;
  static constexpr int kPairBits = 12;
  static constexpr int kSingleBits = 11;

  void startRow(PngFilter filter) {
    tokens_.addByte(static_cast<uint8_t>(filter));
    rowEnd_ += 1 + Channels * width_;
  }

  // Returns the end of the row's pieces.
  size_t cut(const uint32_t* row) {
    const size_t width = width_;
    uint32_t* colors = colors_.data();
    uint32_t* starts = starts_.data();
    Words start = hn::Iota(kWordTag, 0) * allWords(Channels) + allWords(rowEnd_ - Channels * width);
    size_t end = first_;
    const auto add = [&](size_t x, WordMask inRow) HWY_ATTR {
      const Words here = wordsAt(row + x);
      const Words left = wordsAt(row + x - 1);
      const auto begins = hn::AndNot(hn::And(here == left, left == wordsAt(row + x - 2)), inRow);
      if (!hn::AllFalse(kWordTag, begins)) {
        const LanePicker pick(begins);
        storeWords(pick(here), colors + end);
        storeWords(pick(start), starts + end);
        end += pick.count();
      }
      start += allWords(Channels * kWordLanes);
    };
    size_t x = 0;
    for (; x + kWordLanes <= width; x += kWordLanes) add(x, hn::FirstN(kWordTag, kWordLanes));
    add(x, hn::FirstN(kWordTag, width - x));
    colors[end] = 0;
    starts[end] = starts[end + 1] = rowEnd_;
    return end;
  }

  void hash(size_t end) {
    const size_t first = first_;
    const uint32_t* colors = &colors_[first];
    const uint32_t* starts = &starts_[first];
    uint32_t* keys = &keys_[2 * first];
    uint32_t* pairSlots = pairSlots_.data();
    uint32_t* singleSlots = singleSlots_.data();
    const Words mixer = allWords(0x9e3779b1);
    for (size_t i = 0; i < end - first; i += kWordLanes) {
      const Words length = wordsAt(starts + i + 1) - wordsAt(starts + i);
      const Words nextLength = wordsAt(starts + i + 2) - wordsAt(starts + i + 1);
      const Words single = (wordsAt(colors + i) + hn::ShiftLeft<13>(length)) * mixer;
      const Words next = wordsAt(colors + i + 1) + hn::ShiftLeft<13>(nextLength);
      hn::StoreInterleaved2(length, wordsAt(colors + i), kWordTag, keys + 2 * i);
      storeWords(hn::ShiftRight<32 - kSingleBits>(single), singleSlots + i);
      storeWords(hn::ShiftRight<32 - kPairBits>((hn::RotateRight<11>(single) ^ next) * mixer),
                 pairSlots + i);
    }
  }

  // It is best to go on with the last piece's copy. Next best is where this piece was last followed
  // by the same one as here, and then where it was last seen at all.
  HWY_NOINLINE void search(size_t end) {
    constexpr uint32_t kLongestNearRow = kFarthestCopy / 4;
    const size_t first = first_;
    const uint32_t* starts = starts_.data();
    const uint32_t* pairSlots = pairSlots_.data() - first;
    const uint32_t* singleSlots = singleSlots_.data() - first;
    uint32_t* distances = distances_.data() - first;
    const auto keyOf = [keys = keys_.data()](size_t piece) {
      uint64_t key = 0;
      std::memcpy(&key, keys + 2 * piece, sizeof key);
      return key;
    };
    const uint32_t oldest = std::min(rowEnd_, starts[first] + kLongestNearRow) - kFarthestCopy;
    size_t source = 0;
    for (size_t piece = first; piece < end; ++piece) {
      const uint64_t key = keyOf(piece);
      const size_t pair = std::exchange(pairs_[pairSlots[piece]], piece);
      const size_t single = std::exchange(singles_[singleSlots[piece]], piece);
      size_t found = eitherOf(keyOf(single) == key, single, 0);
      found = eitherOf(keyOf(pair) == key, eitherOf(starts[pair] >= oldest, pair, found), found);
      // The same colour, in the upper half of the key, and at least as long.
      source = eitherOf((keyOf(source + 1) - key) >> 31 == 0, source + 1, found);
      distances[piece] = starts[piece] - starts[source];
    }
  }

  // The empty asm and the hint keep the compiler from making a branch of it.
  static size_t eitherOf(bool condition, size_t ifTrue, size_t ifFalse) {
    asm("" : "+r"(ifTrue), "+r"(ifFalse));
    return __builtin_expect_with_probability(condition, true, 0.5) ? ifTrue : ifFalse;
  }

  size_t width_;
  // For all pieces of the band. A start counts bytes of scanlines.
  WordArray colors_;
  WordArray starts_;
  WordArray keys_;  // A length and a colour for each.
  // For the pieces of one row.
  WordArray pairSlots_;
  WordArray singleSlots_;
  WordArray distances_;
  // The last piece with each hash.
  std::array<uint32_t, 1 << kPairBits> pairs_{};
  std::array<uint32_t, 1 << kSingleBits> singles_{};
  TokenWriter<Channels> tokens_;
  size_t first_ = kFirstPiece;  // Of this row.
  uint32_t rowEnd_ = 2 * kFarthestCopy;
  int triesLeft_ = 0;
};

}  // namespace offstage::renderer::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
