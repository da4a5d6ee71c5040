#include "renderer/image/codecs/jpeg/jpeg_file_writer.hpp"

#include <algorithm>
#include <cstring>

#include "renderer/image/codecs/byte_order.hpp"
#include "renderer/image/codecs/deflate/huffman.hpp"
#include "renderer/image/ops/vectorized.hpp"

namespace offstage::renderer {
namespace {

// An AC symbol is a run of zeros and the size of what follows. 0x00 ends a block, and 0xf0 is a run
// alone.
bool isBaselineSymbol(size_t symbol, bool isAc) {
  if (!isAc) return symbol <= 11;
  const size_t size = symbol % 16;
  return size == 0 ? symbol == 0x00 || symbol == 0xf0 : size <= 10;
}

// Returns the end of the whole bytes. It may write 8 more.
OFFSTAGE_VECTORIZED char* writeJpegTokens(std::span<const JpegToken> tokens,
                                          const JpegFileWriter::Code* codes,
                                          JpegFileWriter::Pending& pending, char* out) {
  auto [bits, count] = pending;
  for (const JpegToken token : tokens) {
    const JpegFileWriter::Code code = codes[token & 0xffff];
    bits = bits << code.length | (code.bits | token >> 16);
    count += code.length;
    const uint64_t word = __builtin_bswap64(bits << (-count & 63));
    std::memcpy(out, &word, sizeof word);
    out += count >> 3;
    count &= 7;
  }
  pending = {bits, count};
  return out;
}

}  // namespace

JpegFileWriter::JpegFileWriter(PixelSize size, const JpegQuantization& quantization,
                               const JpegTally& tally, bool tallyIsComplete)
    : file_("\xff\xd8") {
  // Version 1.1, with square pixels and no thumbnail.
  addSegment('\xe0', {'J', 'F', 'I', 'F', 0, 1, 1, 0, 0, 1, 0, 1, 0, 0});
  for (size_t table = 0; table < quantization.steps.size(); ++table) {
    std::string steps(1, static_cast<char>(table));
    for (const uint8_t place : kJpegZigzag)
      steps += static_cast<char>(quantization.steps[table][place]);
    addSegment('\xdb', steps);
  }
  // Each component has a number, its blocks across and down in a unit, and a table of steps.
  const char lumaBlocks = quantization.unitSide == 16 ? 0x22 : 0x11;
  addSegment('\xc0', '\x08' + bigEndian16(size.height) + bigEndian16(size.width) +
                         std::string{3, 1, lumaBlocks, 0, 2, 0x11, 1, 3, 0x11, 1});
  for (size_t table = 0; table < kJpegTables; ++table)
    addHuffmanTable(table, tally, tallyIsComplete);
  // One scan has each component, with its Huffman tables, and all coefficients.
  addSegment('\xda', {3, 1, 0x00, 2, 0x11, 3, 0x11, 0, 63, 0});
}

void JpegFileWriter::addSegment(char marker, const std::string& data) {
  file_.append({'\xff', marker}).append(bigEndian16(data.size() + 2)).append(data);
}

void JpegFileWriter::addHuffmanTable(size_t table, const JpegTally& tally, bool tallyIsComplete) {
  constexpr int kLongest = 15;
  const bool isAc = table % 2 == 1;
  // The last symbol is never written, which keeps the code of all ones free, as JPEG demands.
  std::array<uint32_t, 257> counts{};
  counts.back() = 1;
  for (size_t symbol = 0; symbol < 256; ++symbol) {
    counts[symbol] = tally.counts[256 * table + symbol];
    if (!tallyIsComplete && isBaselineSymbol(symbol, isAc)) ++counts[symbol];
  }
  const std::vector<HuffmanCode> fitted = huffmanCodes(counts, kLongest);
  std::vector<std::pair<uint32_t, uint32_t>> symbols;  // Each after its code's length.
  for (uint32_t symbol = 0; symbol < 256; ++symbol) {
    if (counts[symbol] > 0) symbols.emplace_back(fitted[symbol].length, symbol);
  }
  std::ranges::sort(symbols);

  // Its kind and number, how many codes have each of 16 lengths, and the symbols.
  std::string segment(17, 0);
  segment[0] = static_cast<char>((isAc ? 0x10 : 0) + table / 2);
  uint32_t next = 0;  // As if all codes were the longest.
  for (const auto& [length, symbol] : symbols) {
    ++segment[length];
    segment += static_cast<char>(symbol);
    codes_[256 * table + symbol] = {next >> (kLongest - length) << symbol % 16,
                                    length + symbol % 16};
    next += 1U << (kLongest - length);
  }
  addSegment('\xc4', segment);
}

void JpegFileWriter::add(std::span<const JpegToken> tokens) {
  plain_.resize(std::max(plain_.size(), 4 * tokens.size() + 16));
  addStuffed({plain_.data(), writeJpegTokens(tokens, codes_.data(), pending_, plain_.data())});
}

// A zero after each 0xff tells it from a marker.
void JpegFileWriter::addStuffed(std::string_view bytes) {
  for (size_t at = 0; (at = bytes.find('\xff')) != std::string_view::npos;
       bytes.remove_prefix(at + 1)) {
    file_.append(bytes.substr(0, at + 1)).push_back(0);
  }
  file_.append(bytes);
}

std::string JpegFileWriter::finish() {
  const auto [bits, count] = pending_;
  if (count > 0) addStuffed(std::string{static_cast<char>(bits << (8 - count) | 0xff >> count)});
  return std::move(file_.append("\xff\xd9"));
}

}  // namespace offstage::renderer
