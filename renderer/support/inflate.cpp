#include "renderer/support/inflate.hpp"

#include <zlib.h>

#include <algorithm>
#include <memory>
#include <new>

namespace offstage::renderer {

std::optional<std::string> inflateBytes(std::string_view packed, size_t mostBytes) {
  constexpr int kZlibOrGzip = MAX_WBITS + 32;
  constexpr size_t kPiece = 64 << 10;
  if (packed.size() > UINT32_MAX) return std::nullopt;
  z_stream stream{};
  if (inflateInit2(&stream, kZlibOrGzip) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, decltype(&inflateEnd)> ender(&stream, inflateEnd);
  stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(packed.data()));
  stream.avail_in = static_cast<uInt>(packed.size());
  std::string bytes;
  std::string piece(kPiece, '\0');
  int status = Z_OK;
  while (status == Z_OK && bytes.size() <= mostBytes) {
    const size_t room = std::min(piece.size() - 1, mostBytes - bytes.size()) + 1;
    stream.next_out = reinterpret_cast<Bytef*>(piece.data());
    stream.avail_out = static_cast<uInt>(room);
    status = inflate(&stream, Z_NO_FLUSH);
    bytes.append(piece.data(), room - stream.avail_out);
  }
  if (status != Z_OK && status != Z_STREAM_END) return std::nullopt;
  return bytes;
}

}  // namespace offstage::renderer
