#include "renderer/image/codecs/jpeg/jpeg_entropy.hpp"

#include <algorithm>

namespace offstage::renderer {

JpegHuffmanTable::JpegHuffmanTable(std::span<const uint8_t, 16> counts,
                                   std::span<const uint8_t, 256> symbols) {
  unsigned next = 0;  // Codes are counted as if all had 16 bits.
  size_t index = 0;
  for (int length = 1; length <= 16; ++length) {
    for (int i = 0; i < counts[length - 1]; ++i) {
      const unsigned end = next + (1U << (16 - length));
      valid_ = end <= 0xffff && index < symbols.size();
      if (!valid_) return;
      const Code code{static_cast<uint8_t>(length), symbols[index++]};
      if (length > kLookahead) {
        longCodes_.emplace_back(end, code);
      } else {
        std::fill(shortCodes_.begin() + (next >> (16 - kLookahead)),
                  shortCodes_.begin() + (end >> (16 - kLookahead)), code);
      }
      next = end;
    }
  }
  for (unsigned lookahead = 0; lookahead < runs_.size(); ++lookahead) {
    runs_[lookahead] = runFor(lookahead);
  }
}

JpegHuffmanTable::Code JpegHuffmanTable::findLong(unsigned sixteenBits) const {
  const auto found =
      std::ranges::upper_bound(longCodes_, sixteenBits, {}, &std::pair<unsigned, Code>::first);
  return found == longCodes_.end() ? Code{} : found->second;
}

JpegHuffmanTable::SymbolRun JpegHuffmanTable::runFor(unsigned lookahead) const {
  SymbolRun run;
  while (run.bits < kLookahead && run.coefficients < kBlockSize) {
    const Code code = shortCodes_[(lookahead << run.bits) % shortCodes_.size()];
    if (code.length == 0 || run.bits + code.length > kLookahead) break;
    run.beforeLast = run.coefficients;
    run.coefficients += advanceOf(code.symbol);
    run.bits += code.length + (code.symbol & 15);
  }
  return run;
}

}  // namespace offstage::renderer
