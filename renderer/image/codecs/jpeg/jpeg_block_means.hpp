#pragma once

#include <optional>

#include "renderer/image/bitmap.hpp"

struct jpeg_decompress_struct;  // NOLINT(readability-identifier-naming)

namespace offstage::renderer {

// A JPEG at an eighth of its size, which is the mean of each block. libjpeg spends most of a
// thumbnail's time stepping over the other coefficients one by one; this skips several at a time.
// `jpeg` has just read its header from memory, and is left as it is. Returns nothing unless the
// file is baseline colour and undamaged; libjpeg then decodes or refuses it.
std::optional<StraightImage> readJpegBlockMeans(const jpeg_decompress_struct& jpeg);

}  // namespace offstage::renderer
