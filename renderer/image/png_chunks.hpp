#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace offstage {

constexpr std::string_view kPngFileStart = "\x89PNG\r\n\x1a\n";

std::string bigEndian32(uint32_t value);
std::string bigEndian16(uint16_t value);

void appendPngChunk(std::string& file, std::string_view type, std::string_view data);

// The data of each chunk of one type, as far as the file is a whole PNG.
std::vector<std::string_view> pngChunksOf(std::string_view file, std::string_view type);

}  // namespace offstage
