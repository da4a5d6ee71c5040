#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace offstage::renderer {

struct HuffmanCode {
  uint16_t bits = 0;  // The first to be sent is the lowest, as deflate packs them.
  uint16_t length = 0;
};

// Deflate's canonical code for symbols that occur this often. It is complete, and has at least two
// symbols, as some decoders demand.
std::vector<HuffmanCode> huffmanCodes(std::span<const uint32_t> counts, int longest);

}  // namespace offstage::renderer
