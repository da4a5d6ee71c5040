#include "renderer/image/codecs/png_chunks.hpp"

#include <isa-l/crc.h>

namespace offstage::renderer {

void appendPngChunk(std::string& file, std::string_view type, std::string_view data) {
  file.append(bigEndian32(data.size()));
  const size_t start = file.size();
  file.append(type).append(data);
  const auto* checked = reinterpret_cast<const uint8_t*>(&file[start]);
  file.append(bigEndian32(crc32_gzip_refl(0, checked, file.size() - start)));
}

std::vector<std::string_view> pngChunksOf(std::string_view file, std::string_view type) {
  std::vector<std::string_view> found;
  if (!file.starts_with(kPngFileStart)) return found;
  for (file.remove_prefix(kPngFileStart.size()); file.size() >= kPngChunkFraming;) {
    const size_t size = readBigEndian32(file);
    if (size + kPngChunkFraming > file.size()) break;
    if (file.substr(4, 4) == type) found.push_back(file.substr(8, size));
    file.remove_prefix(size + kPngChunkFraming);
  }
  return found;
}

// The checksum follows the data, and covers the type before it too.
bool passesPngChecksum(std::string_view data) {
  const auto* type = reinterpret_cast<const uint8_t*>(data.data()) - 4;
  return crc32_gzip_refl(0, type, data.size() + 4) ==
         readBigEndian32({data.data() + data.size(), 4});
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
