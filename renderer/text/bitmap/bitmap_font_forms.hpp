#pragma once

#include <cstdint>
#include <string_view>

#include "protocol/base/error.hpp"
#include "renderer/text/bitmap/bitmap_font.hpp"

namespace offstage::renderer {

// Each form gives the file's entries in its own order, not yet checked against one another.
BitmapFont readTextBitmapFont(std::string_view text);
BitmapFont readXmlBitmapFont(std::string_view text);
BitmapFont readBinaryBitmapFont(std::string_view bytes);

constexpr int kMaxBitmapFontPages = 256;

// `problem` completes "the font NAME ...".
[[noreturn]] inline void refuseBitmapFont(std::string problem,
                                          ErrorCode code = ErrorCode::InvalidAsset) {
  throw Error(code, std::move(problem));
}

// Images are premultiplied on loading, which mixes their channels.
[[noreturn]] inline void refusePackedChannels() {
  refuseBitmapFont("packs glyphs into separate colour channels; export it without packing",
                   ErrorCode::UnsupportedFormat);
}

}  // namespace offstage::renderer
