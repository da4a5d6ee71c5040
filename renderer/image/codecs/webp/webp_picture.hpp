#pragma once

#include <string>

#include "protocol/model/output.hpp"
#include "renderer/image/bitmap.hpp"

namespace offstage::renderer {

// Throws LimitExceeded for a size that a WebP cannot have.
void checkWebpSize(PixelSize size);

// A still WebP file of `area`. Throws LimitExceeded.
std::string encodeWebpArea(const StraightImage& image, const PixelRect& area,
                           const protocol::Output& output);

}  // namespace offstage::renderer
