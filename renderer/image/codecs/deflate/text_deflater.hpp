#pragma once

#include "renderer/image/bitmap.hpp"
#include "renderer/image/codecs/deflate/deflate_block.hpp"

namespace offstage::renderer {

// Whether these opaque rows are mostly edges between one ink and one paper. Judged from a few rows.
bool isDenseText(const StraightImage& rows);

constexpr size_t kZerosAfterLines = 32;

// Deflates RGB scanlines a pixel at a time. Text has few colours, so even a lone pixel is worth
// copying, and its three bytes are too short for ISA-L. `lines` must be followed by zeros in
// memory. Writes whole bytes that do not end the stream, and returns how many.
size_t deflateText(std::span<const uint8_t> lines, size_t lineSize, std::span<uint8_t> out);

}  // namespace offstage::renderer
