#pragma once

#include <optional>
#include <string_view>

#include "renderer/image/codecs/png.hpp"
#include "renderer/image/ops/row_collector.hpp"

namespace offstage::renderer {

// The pixels of the common PNG: 8 bits a channel and not interlaced. Absent if the data has any
// fault, so that libpng can tolerate it or report it.
std::optional<StraightImage> decodeFastPng(std::string_view file, PixelSize size, PngChannels kind);
// The same, for the part that a collector wants.
std::optional<StraightImage> decodeFastPng(std::string_view file, PixelSize size, PngChannels kind,
                                           RowCollector part);

}  // namespace offstage::renderer
