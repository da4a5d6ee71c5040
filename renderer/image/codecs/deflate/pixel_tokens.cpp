#include "renderer/image/codecs/deflate/pixel_tokens.hpp"

#include <algorithm>
#include <array>

#include "protocol/base/assert.hpp"
#include "renderer/image/ops/vectorized.hpp"

namespace offstage::renderer {
namespace {

using EntryCounts = std::array<uint32_t, PixelTokens::kNothing + 1>;

// How often each entry is used. Many tokens are only sampled, and then no entry counts as unused.
template <int Channels>
EntryCounts countEntries(const PixelTokens& tokens) {
  constexpr size_t kSample = 2048;
  constexpr size_t kStretch = 32;
  const size_t step = std::max<size_t>(tokens.count / kSample, 1);
  // Neighbours are often equal, and two additions to one counter cannot run in parallel.
  std::array<EntryCounts, 2 * Channels> counts{};
  for (size_t first = 0; first < tokens.count; first += step * kStretch) {
    const size_t end = std::min(first + kStretch, tokens.count);
    size_t at = first;
    for (; at + 1 < end; at += 2) {
      for (int i = 0; i < 2 * Channels; ++i) ++counts[i][tokens.entries(i / 2)[at + i % 2]];
    }
    for (int i = 0; at < end && i < Channels; ++i) ++counts[i][tokens.entries(i)[at]];
  }
  EntryCounts sums{};
  for (size_t entry = 0; entry < sums.size(); ++entry) {
    for (const EntryCounts& some : counts) sums[entry] += some[entry];
    if (step > 1) sums[entry] = 2 * sums[entry] + 1;
  }
  return sums;
}

struct TokenCodes {
  std::array<uint64_t, PixelTokens::kNothing + 1> bits{};
  std::array<uint8_t, PixelTokens::kNothing + 1> length{};
  std::array<uint8_t, PixelTokens::kNothing + 1> lengthWithExtra{};  // A distance's extra bits.
};

TokenCodes codesOfEntries(std::span<const HuffmanCode> symbols,
                          std::span<const HuffmanCode> distances) {
  TokenCodes codes;
  const auto set = [&](unsigned entry, HuffmanCode code, unsigned extraBits, int extraCount) {
    codes.bits[entry] = code.bits | extraBits << code.length;
    codes.length[entry] = codes.lengthWithExtra[entry] = code.length + extraCount;
  };
  for (unsigned i = 0; i < 256; ++i) {
    const auto length = RangeCode::ofLength(kShortestCopy + i);
    set(i, symbols[i], 0, 0);
    set(PixelTokens::kFirstLength + i, symbols[length.symbol], length.extraBits, length.extraCount);
  }
  for (unsigned i = 0; i < kDistanceSymbols; ++i) {
    set(PixelTokens::kFirstDistance + i, distances[i], 0, 0);
    codes.lengthWithExtra[PixelTokens::kFirstDistance + i] += std::max(i / 2, 1U) - 1;
  }
  return codes;
}

template <int Channels>
[[gnu::always_inline]] inline BitWriter writeTokensOf(const PixelTokens& tokens,
                                                      const TokenCodes& codes, BitWriter out) {
  std::array<const uint16_t*, Channels> entries;
  for (int i = 0; i < Channels; ++i) entries[i] = tokens.entries(i);
  const uint16_t* extraBits = tokens.extraBits();
  const size_t count = tokens.count;
  for (size_t at = 0; at < count; ++at) {
    uint64_t bits = extraBits[at];
    unsigned length = 0;
    for (int i = Channels - 1; i >= 0; --i) {
      const size_t entry = entries[i][at];
      bits = bits << codes.length[entry] | codes.bits[entry];
      length += i == Channels - 1 ? codes.lengthWithExtra[entry] : codes.length[entry];
    }
    out.put(bits, length);
    out.flush();
  }
  return out;
}

// Works on a copy of the writer, which can stay in registers.
OFFSTAGE_VECTORIZED BitWriter writeTokens(const PixelTokens& tokens, const TokenCodes& codes,
                                          const BitWriter& start) {
  return tokens.channels() == 3 ? writeTokensOf<3>(tokens, codes, start)
                                : writeTokensOf<4>(tokens, codes, start);
}

}  // namespace

PixelTokens::PixelTokens(PixelSize size, int channels)
    : channels_(channels),
      room_(roomFor(size)),
      // NOLINTNEXTLINE(modernize-avoid-c-arrays)
      memory_(std::make_unique_for_overwrite<uint16_t[]>((channels + 1) * room_)) {
  OFFSTAGE_ASSERT(channels == 3 || channels == 4);
}

size_t PixelTokens::deflate(std::span<uint8_t> out) const {
  OFFSTAGE_ASSERT(out.size() >= mostBytes() && count <= room_);
  const EntryCounts uses = channels_ == 3 ? countEntries<3>(*this) : countEntries<4>(*this);
  std::array<uint32_t, kBlockSymbols> counts{};
  for (unsigned i = 0; i < 256; ++i) {
    counts[i] = uses[i];
    counts[RangeCode::ofLength(kShortestCopy + i).symbol] += uses[kFirstLength + i];
  }
  counts[kEndOfBlock] = 1;
  const std::vector<HuffmanCode> symbols = huffmanCodes(counts, kLongestCode);
  const std::vector<HuffmanCode> distances =
      huffmanCodes(std::span(uses).subspan(kFirstDistance, kDistanceSymbols), kLongestCode);

  BitWriter writer{out.data()};
  startBlock(symbols, distances, writer);
  writer = writeTokens(*this, codesOfEntries(symbols, distances), writer);
  endBlock(symbols, writer);
  return writer.next - out.data();
}

}  // namespace offstage::renderer
