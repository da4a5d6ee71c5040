#pragma once

#include <cstdint>
#include <span>

namespace offstage::renderer {

// How much room deflating this many bytes may take.
constexpr size_t deflatedSizeBound(size_t bytes) { return 2 * bytes + 1024; }

// Deflates what a PNG filter leaves, which is noise and runs of zeros. Searching noise for copies
// is most of a general deflater's time and gains nothing, so this one only codes the runs.
// Writes whole bytes that do not end the stream, and returns how many.
size_t deflateResiduals(std::span<const uint8_t> bytes, std::span<uint8_t> out);

}  // namespace offstage::renderer
