#include "renderer/image/codecs/deflate/deflate_block.hpp"

#include <array>

namespace offstage::renderer {

// RFC 1951, section 3.2.7. Of its three ways to shorten the list of lengths, one is used.
void startBlock(std::span<const HuffmanCode> symbols, std::span<const HuffmanCode> distances,
                BitWriter& out) {
  constexpr std::array kOrder{16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15};
  constexpr int kDynamicBlock = 0b100;
  constexpr unsigned kZeros = 18;
  constexpr unsigned kFewestZeros = 11;
  constexpr unsigned kMostZeros = 138;
  std::vector<HuffmanCode> all(symbols.begin(), symbols.end());
  all.insert(all.end(), distances.begin(), distances.end());
  // Each symbol, and how many zeros it stands for.
  std::vector<std::pair<unsigned, unsigned>> list;
  std::array<uint32_t, kOrder.size()> counts{};
  for (size_t at = 0; at < all.size();) {
    unsigned zeros = 0;
    while (zeros < kMostZeros && at + zeros < all.size() && all[at + zeros].length == 0) ++zeros;
    ++counts[list.emplace_back(zeros >= kFewestZeros ? kZeros : all[at].length, zeros).first];
    at += zeros >= kFewestZeros ? zeros : 1;
  }
  const std::vector<HuffmanCode> lengths = huffmanCodes(counts, 7);

  out.put(kDynamicBlock, 3);
  out.put(kBlockSymbols - 257, 5);
  out.put(distances.size() - 1, 5);
  out.put(kOrder.size() - 4, 4);
  for (const int length : kOrder) {
    out.put(lengths[length].length, 3);
    out.flush();
  }
  for (const auto& [symbol, zeros] : list) {
    out.put(lengths[symbol]);
    if (symbol == kZeros) out.put(zeros - kFewestZeros, 7);
    out.flush();
  }
}

void endBlock(std::span<const HuffmanCode> symbols, BitWriter& out) {
  out.put(symbols[kEndOfBlock]);
  // An empty stored block ends on a byte boundary.
  out.put(0, 3);
  out.put(0, -out.count & 7);
  out.put(0xffff0000, 32);
  out.flush();
}

}  // namespace offstage::renderer
