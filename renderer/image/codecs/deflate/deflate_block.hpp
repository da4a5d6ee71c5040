#pragma once

#include <bit>
#include <cstring>

#include "renderer/image/codecs/deflate/huffman.hpp"

// The parts of a block of RFC 1951.
namespace offstage::renderer {

static_assert(std::endian::native == std::endian::little);

// One less than deflate allows, so that four literals fit in one write.
constexpr int kLongestCode = 14;
constexpr unsigned kEndOfBlock = 256;
constexpr unsigned kBlockSymbols = 286;
constexpr unsigned kDistanceSymbols = 30;
constexpr unsigned kShortestCopy = 3;
constexpr unsigned kLongestCopy = 258;
constexpr unsigned kFarthestCopy = 32'768;

struct BitWriter {
  // Takes up to 56 bits between flushes.
  void put(uint64_t value, size_t length) {
    bits |= value << count;
    count += length;
  }
  void put(HuffmanCode code) { put(code.bits, code.length); }
  void flush() {
    std::memcpy(next, &bits, sizeof bits);
    next += count >> 3;
    bits >>= count & 56;
    count &= 7;
  }

  uint8_t* next;
  uint64_t bits = 0;
  size_t count = 0;
};

// A symbol names a range of values, and extra bits pick one.
struct RangeCode {
  static RangeCode ofLength(unsigned length) {
    RangeCode code(length == kLongestCopy ? 0 : length - kShortestCopy, 2);
    code.symbol += length == kLongestCopy ? kBlockSymbols - 1 : kEndOfBlock + 1;
    return code;
  }

  // Ranges double every 2^`doubling` symbols.
  RangeCode(unsigned value, int doubling)
      : extraCount(static_cast<int>(std::bit_width(value | 1U << doubling)) - doubling - 1),
        extraBits(value & ((1U << extraCount) - 1)),
        symbol((extraCount << doubling) + (value >> extraCount)) {}

  int extraCount;
  unsigned extraBits;
  unsigned symbol;
};

void startBlock(std::span<const HuffmanCode> symbols, std::span<const HuffmanCode> distances,
                BitWriter& out);
// Ends on a whole byte, and does not end the stream.
void endBlock(std::span<const HuffmanCode> symbols, BitWriter& out);

}  // namespace offstage::renderer
