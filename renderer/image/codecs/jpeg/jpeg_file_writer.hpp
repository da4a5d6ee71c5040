#pragma once

#include <span>
#include <string>
#include <vector>

#include "protocol/base/geometry.hpp"
#include "renderer/image/codecs/kernels/jpeg_symbols.hpp"

namespace offstage::renderer {

// Writes the segments of a baseline JPEG, and its tokens in Huffman codes.
class JpegFileWriter {
 public:
  // Fits the codes to the counts of `tally`. Unless it is complete, every symbol gets one.
  JpegFileWriter(PixelSize size, const JpegQuantization& quantization, const JpegTally& tally,
                 bool tallyIsComplete);

  void add(std::span<const JpegToken> tokens);
  std::string finish();

  // A code, with room below it for a token's own bits.
  struct Code {
    uint32_t bits = 0;
    uint32_t length = 0;
  };
  // Bits that do not yet fill a byte.
  struct Pending {
    uint64_t bits = 0;
    uint64_t count = 0;
  };

 private:
  void addSegment(char marker, const std::string& data);
  void addHuffmanTable(size_t table, const JpegTally& tally, bool tallyIsComplete);
  void addStuffed(std::string_view bytes);

  std::string file_;
  std::array<Code, 256 * kJpegTables> codes_{};
  Pending pending_;
  std::vector<char> plain_;
};

}  // namespace offstage::renderer
