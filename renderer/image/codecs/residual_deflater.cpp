#include "renderer/image/codecs/residual_deflater.hpp"

#include <array>
#include <bit>
#include <cstring>

#include "protocol/base/assert.hpp"
#include "renderer/image/codecs/huffman.hpp"
#include "renderer/image/ops/vectorized.hpp"

namespace offstage::renderer {
namespace {

static_assert(std::endian::native == std::endian::little);

// One less than deflate allows, so that four literals fit in one write.
constexpr int kLongestCode = 14;
constexpr unsigned kEndOfBlock = 256;
constexpr unsigned kSymbols = 286;
constexpr size_t kLongestCopy = 258;
// Runs are found in steps of this many bytes. Shorter ones are quicker to write as literals.
constexpr size_t kRunStep = 16;

// Bytes to be written as they are, then repeats of the last of them.
struct ResidualStep {
  uint32_t literals;
  uint32_t repeats;
};

struct BitWriter {
  // Takes up to 56 bits between flushes.
  void put(uint64_t value, int length) {
    bits |= value << count;
    count += length;
  }
  void put(HuffmanCode code) { put(code.bits, code.length); }
  void flush() {
    std::memcpy(next, &bits, sizeof bits);
    next += count >> 3;
    bits >>= count & ~7;
    count &= 7;
  }

  uint8_t* next;
  uint64_t bits = 0;
  int count = 0;
};

// A symbol names a range of lengths, and extra bits pick one. Ranges double every four symbols.
struct CopyLength {
  explicit CopyLength(unsigned length) {
    if (length == kLongestCopy) return;
    const unsigned value = length - 3;
    extraCount = static_cast<int>(std::bit_width(value | 4)) - 3;
    extraBits = value & ((1U << extraCount) - 1);
    symbol = kEndOfBlock + 1 + 4 * extraCount + (value >> extraCount);
  }

  unsigned symbol = kSymbols - 1;
  unsigned extraBits = 0;
  int extraCount = 0;
};

std::vector<ResidualStep> findZeroRuns(std::span<const uint8_t> bytes) {
  const auto zerosAt = [&](size_t at) {
    std::array<uint64_t, 2> words;
    std::memcpy(words.data(), &bytes[at], kRunStep);
    return (words[0] | words[1]) == 0;
  };
  std::vector<ResidualStep> steps;
  size_t covered = 0;
  for (size_t at = 0; at + kRunStep <= bytes.size(); at += kRunStep) {
    if (!zerosAt(at)) continue;
    size_t from = at + 1;
    while (at + kRunStep <= bytes.size() && zerosAt(at)) at += kRunStep;
    while (at - from >= 3) {
      const size_t repeats = std::min(at - from, kLongestCopy);
      steps.push_back({static_cast<uint32_t>(from - covered), static_cast<uint32_t>(repeats)});
      covered = from += repeats;
    }
  }
  steps.push_back({static_cast<uint32_t>(bytes.size() - covered), 0});
  return steps;
}

std::vector<HuffmanCode> codesFor(const uint8_t* bytes, std::span<const ResidualStep> steps) {
  // Four sets of counters: neighbouring bytes are often equal, and two additions to one counter
  // cannot run in parallel.
  std::array<std::array<uint32_t, kSymbols>, 4> counts{};
  for (const ResidualStep step : steps) {
    const uint8_t* end = bytes + step.literals;
    for (; bytes + counts.size() <= end; bytes += counts.size()) {
      for (size_t i = 0; i < counts.size(); ++i) ++counts[i][bytes[i]];
    }
    for (; bytes < end; ++bytes) ++counts[0][*bytes];
    if (step.repeats > 0) ++counts[0][CopyLength(step.repeats).symbol];
    bytes += step.repeats;
  }
  for (size_t i = 0; i < kEndOfBlock; ++i)
    counts[0][i] += counts[1][i] + counts[2][i] + counts[3][i];
  counts[0][kEndOfBlock] = 1;
  return huffmanCodes(counts[0], kLongestCode);
}

// RFC 1951, section 3.2.7. Two distances get a bit each, and only the first, 1, is ever used.
void writeBlockHeader(std::vector<HuffmanCode> codes, BitWriter& out) {
  constexpr std::array kOrder{16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15};
  constexpr int kDynamicBlock = 0b100;
  constexpr int kDistances = 2;
  codes.insert(codes.end(), kDistances, {.length = 1});
  std::array<uint32_t, kOrder.size()> counts{};
  for (const HuffmanCode code : codes) ++counts[code.length];
  const std::vector<HuffmanCode> lengths = huffmanCodes(counts, 7);

  out.put(kDynamicBlock, 3);
  out.put(kSymbols - 257, 5);
  out.put(kDistances - 1, 5);
  out.put(kOrder.size() - 4, 4);
  for (const int length : kOrder) {
    out.put(lengths[length].length, 3);
    out.flush();
  }
  for (const HuffmanCode code : codes) {
    out.put(lengths[code.length]);
    out.flush();
  }
}

// Works on a copy of the writer, which can stay in registers.
OFFSTAGE_VECTORIZED BitWriter writeSteps(const uint8_t* bytes, std::span<const ResidualStep> steps,
                                         const HuffmanCode* codes, const BitWriter& start) {
  BitWriter out = start;
  for (const ResidualStep step : steps) {
    const uint8_t* end = bytes + step.literals;
    for (; bytes + 4 <= end; bytes += 4) {
      for (int i = 0; i < 4; ++i) out.put(codes[bytes[i]]);
      out.flush();
    }
    for (; bytes < end; ++bytes) out.put(codes[*bytes]);
    out.flush();
    if (step.repeats == 0) continue;
    const CopyLength length(step.repeats);
    out.put(codes[length.symbol]);
    out.put(length.extraBits, length.extraCount + 1);  // The distance's code is one zero bit.
    out.flush();
    bytes += step.repeats;
  }
  return out;
}

}  // namespace

size_t deflateResiduals(std::span<const uint8_t> bytes, std::span<uint8_t> out) {
  OFFSTAGE_ASSERT(out.size() >= deflatedSizeBound(bytes.size()));
  OFFSTAGE_ASSERT(bytes.size() <= UINT32_MAX);
  const std::vector<ResidualStep> steps = findZeroRuns(bytes);
  const std::vector<HuffmanCode> codes = codesFor(bytes.data(), steps);
  BitWriter writer{out.data()};
  writeBlockHeader(codes, writer);
  writer = writeSteps(bytes.data(), steps, codes.data(), writer);
  writer.put(codes[kEndOfBlock]);
  // An empty stored block ends on a byte boundary.
  writer.put(0, 3);
  writer.put(0, -writer.count & 7);
  writer.put(0xffff0000, 32);
  writer.flush();
  return writer.next - out.data();
}

}  // namespace offstage::renderer
