#pragma once

#include "renderer/image/codecs/deflate/deflate_block.hpp"

namespace offstage::renderer {

// Deflates what a PNG filter leaves, which is noise and runs of zeros. Searching noise for copies
// is most of a general deflater's time and gains nothing, so this one only codes the runs.
// Writes whole bytes that do not end the stream, and returns how many.
size_t deflateResiduals(std::span<const uint8_t> bytes, std::span<uint8_t> out);

}  // namespace offstage::renderer
