#pragma once

#include <cstddef>
#include <string_view>

namespace offstage::renderer {

// The pictures in an animated PNG, WebP, GIF or AVIF, as far as it is whole, and 1 for any other
// file. Nothing is decoded.
size_t countImageFrames(std::string_view file);

}  // namespace offstage::renderer
