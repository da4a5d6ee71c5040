#include "renderer/image/codecs/jpeg/jpeg_huffman_table.hpp"

#include <array>

#include "renderer/image/codecs/deflate/huffman.hpp"

namespace offstage::renderer {
namespace {

// An AC symbol is a run of zeros and the size of what follows. 0x00 ends a block, and 0xf0 is a run
// alone.
bool isBaselineSymbol(int symbol, JpegTableKind kind) {
  if (kind == JpegTableKind::Dc) return symbol <= 11;
  const int size = symbol % 16;
  return size == 0 ? symbol == 0x00 || symbol == 0xf0 : size <= 10;
}

}  // namespace

void completeHuffmanTable(JHUFF_TBL& table, JpegTableKind kind) {
  constexpr int kSymbols = 256;
  constexpr int kLongestRead = 16;
  constexpr int kLongestWritten = 15;
  // The last symbol is never written, which keeps the code of all ones free, as JPEG demands.
  std::array<uint32_t, kSymbols + 1> counts{};
  counts.back() = 1;
  for (int symbol = 0; symbol < kSymbols; ++symbol) {
    if (isBaselineSymbol(symbol, kind)) counts[symbol] = 1;
  }
  for (int length = 1, at = 0; length <= kLongestRead; ++length) {
    for (int i = 0; i < table.bits[length]; ++i) {
      counts[table.huffval[at++]] = 2U << (kLongestRead - length);
    }
  }
  const std::vector<HuffmanCode> codes = huffmanCodes(counts, kLongestWritten);
  table = {};
  for (int length = 1, at = 0; length <= kLongestWritten; ++length) {
    for (int symbol = 0; symbol < kSymbols; ++symbol) {
      if (codes[symbol].length != length) continue;
      ++table.bits[length];
      table.huffval[at++] = symbol;
    }
  }
}

}  // namespace offstage::renderer
