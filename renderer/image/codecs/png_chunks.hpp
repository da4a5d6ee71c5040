#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "renderer/image/codecs/byte_order.hpp"

namespace offstage::renderer {

constexpr std::string_view kPngFileStart = "\x89PNG\r\n\x1a\n";
constexpr size_t kPngChunkFraming = 12;  // The length, the type and the checksum.

void appendPngChunk(std::string& file, std::string_view type, std::string_view data);

// The data of each chunk of one type, as far as the file is a whole PNG.
std::vector<std::string_view> pngChunksOf(std::string_view file, std::string_view type);
// `data` lies in a whole chunk of a file.
bool passesPngChecksum(std::string_view data);

// A tEXt chunk, which holds Latin-1.
std::string withPngText(std::string png, std::string_view keyword, std::string_view text);
std::optional<std::string_view> findPngText(std::string_view file, std::string_view keyword);

}  // namespace offstage::renderer
