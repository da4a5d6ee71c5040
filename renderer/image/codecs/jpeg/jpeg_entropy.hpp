#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

namespace offstage::renderer {

// Reads a scan's bits, highest first. Past their end it reads zeros.
class JpegBitReader {
 public:
  explicit JpegBitReader(std::span<const uint8_t> bytes)
      : end_(bytes.data() + bytes.size()), next_(-std::ssize(bytes)) {}

  // Makes 56 bits ready.
  void refill() {
    uint64_t word = 0;
    if (next_ <= -8) [[likely]] {
      std::memcpy(&word, end_ + next_, sizeof word);
      word = __builtin_bswap64(word);
    } else {
      for (ptrdiff_t at = next_; at < 0; ++at)
        word |= uint64_t{end_[at]} << (56 - 8 * (at - next_));
    }
    bits_ |= word >> count_;
    next_ += (63 - count_) >> 3;
    count_ |= 56;
  }
  unsigned peek(unsigned length) const { return bits_ >> 1 >> (63 - length); }
  void skip(unsigned length) {
    bits_ <<= length;
    count_ -= length;
  }
  // A coefficient of `size` bits, of which a leading zero means a negative one.
  int takeValue(unsigned size) {
    const auto value = static_cast<int>(peek(size));
    skip(size);
    return value < (1 << size >> 1) ? value - (1 << size) + 1 : value;
  }
  // The bytes of which no bit was used. Negative once bits past the end were.
  ptrdiff_t bytesLeft() const { return count_ / 8 - next_; }

 private:
  const uint8_t* end_;
  ptrdiff_t next_;  // From the end, so that one comparison with a constant guards a read.
  uint64_t bits_ = 0;
  unsigned count_ = 0;
};

// One Huffman table. A symbol is the number of zeros before a coefficient, then its size in bits.
class JpegHuffmanTable {
 public:
  static constexpr int kBlockSize = 64;

  // `counts` has the number of codes of each length from 1.
  JpegHuffmanTable(std::span<const uint8_t, 16> counts, std::span<const uint8_t, 256> symbols);

  bool valid() const { return valid_; }

  // -1 for bits that are no code.
  int takeSymbol(JpegBitReader& bits) const {
    bits.refill();
    const Code code = find(bits.peek(16));
    bits.skip(code.length);
    return code.length > 0 ? code.symbol : -1;
  }

  // Steps over a block's 63 AC coefficients. False if they are broken.
  bool skipBlock(JpegBitReader& bits) const {
    int at = 1;
    const auto skipRun = [&] {
      const SymbolRun run = runs_[bits.peek(kLookahead)];
      if (at + run.beforeLast >= kBlockSize) return false;
      bits.skip(run.bits);
      at += run.coefficients;
      return true;
    };
    while (at < kBlockSize) {
      // A run is the lookahead and one value at most, so a refill is enough for two.
      bits.refill();
      if (skipRun() && (at >= kBlockSize || skipRun())) continue;
      const int symbol = takeSymbol(bits);
      if (symbol < 0) return false;
      bits.skip(symbol & 15);
      at += advanceOf(symbol);
    }
    return true;
  }

  // How far a symbol moves along the block.
  static int advanceOf(int symbol) {
    constexpr int kSixteenZeros = 0xf0;
    return (symbol & 15) != 0 || symbol == kSixteenZeros ? (symbol >> 4) + 1 : kBlockSize;
  }

 private:
  static constexpr int kLookahead = 12;

  struct Code {
    uint8_t length = 0;
    uint8_t symbol = 0;
  };
  // All the symbols whose codes lie in the lookahead, up to the end of the block.
  struct alignas(4) SymbolRun {
    uint8_t bits = 0;
    uint8_t coefficients = 0;
    uint8_t beforeLast = kBlockSize;  // Those passed before the last symbol.
  };

  Code find(unsigned sixteenBits) const {
    const Code code = shortCodes_[sixteenBits >> (16 - kLookahead)];
    return code.length > 0 ? code : findLong(sixteenBits);
  }
  Code findLong(unsigned sixteenBits) const;
  SymbolRun runFor(unsigned lookahead) const;

  std::array<Code, 1 << kLookahead> shortCodes_{};
  std::array<SymbolRun, 1 << kLookahead> runs_{};
  std::vector<std::pair<unsigned, Code>> longCodes_;  // Keyed by where each code's range ends.
  bool valid_ = true;
};

}  // namespace offstage::renderer
