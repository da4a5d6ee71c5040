#include "renderer/image/codecs/jpeg_entropy.hpp"

#include <algorithm>

namespace offstage::renderer {

JpegCodes::JpegCodes(std::span<const uint8_t, 16> counts, std::span<const uint8_t, 256> symbols) {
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
  for (unsigned lookahead = 0; lookahead < leaps_.size(); ++lookahead) {
    leaps_[lookahead] = leapFor(lookahead);
  }
}

JpegCodes::Code JpegCodes::findLong(unsigned sixteenBits) const {
  const auto found =
      std::ranges::upper_bound(longCodes_, sixteenBits, {}, &std::pair<unsigned, Code>::first);
  return found == longCodes_.end() ? Code{} : found->second;
}

JpegCodes::Leap JpegCodes::leapFor(unsigned lookahead) const {
  Leap leap;
  while (leap.bits < kLookahead && leap.coefficients < kBlockSize) {
    const Code code = shortCodes_[(lookahead << leap.bits) % shortCodes_.size()];
    if (code.length == 0 || leap.bits + code.length > kLookahead) break;
    leap.beforeLast = leap.coefficients;
    leap.coefficients += advanceOf(code.symbol);
    leap.bits += code.length + (code.symbol & 15);
  }
  return leap;
}

}  // namespace offstage::renderer
