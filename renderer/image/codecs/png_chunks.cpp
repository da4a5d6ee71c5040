#include "renderer/image/codecs/png_chunks.hpp"

#include <isa-l/crc.h>

namespace offstage::renderer {

std::string bigEndian32(uint32_t value) { return bigEndian16(value >> 16) + bigEndian16(value); }

std::string bigEndian16(uint16_t value) {
  return {static_cast<char>(value >> 8), static_cast<char>(value)};
}

void appendPngChunk(std::string& file, std::string_view type, std::string_view data) {
  file.append(bigEndian32(data.size()));
  const size_t start = file.size();
  file.append(type).append(data);
  const auto* checked = reinterpret_cast<const uint8_t*>(&file[start]);
  file.append(bigEndian32(crc32_gzip_refl(0, checked, file.size() - start)));
}

std::vector<std::string_view> pngChunksOf(std::string_view file, std::string_view type) {
  std::vector<std::string_view> found;
  constexpr size_t kFraming = 12;  // The length, the type and the checksum.
  if (!file.starts_with(kPngFileStart)) return found;
  for (file.remove_prefix(kPngFileStart.size()); file.size() >= kFraming;) {
    size_t size = 0;
    for (const char byte : file.substr(0, 4)) size = size << 8 | static_cast<uint8_t>(byte);
    if (size + kFraming > file.size()) break;
    if (file.substr(4, 4) == type) found.push_back(file.substr(8, size));
    file.remove_prefix(size + kFraming);
  }
  return found;
}

std::string withPngText(std::string png, std::string_view keyword, std::string_view text) {
  constexpr size_t kEndOfHeader = 33;
  std::string chunk;
  appendPngChunk(chunk, "tEXt", (std::string(keyword) + '\0').append(text));
  png.insert(kEndOfHeader, chunk);
  return png;
}

std::optional<std::string_view> findPngText(std::string_view file, std::string_view keyword) {
  const std::string start = std::string(keyword) + '\0';
  for (const std::string_view chunk : pngChunksOf(file, "tEXt")) {
    if (chunk.starts_with(start)) return chunk.substr(start.size());
  }
  return std::nullopt;
}

}  // namespace offstage::renderer
