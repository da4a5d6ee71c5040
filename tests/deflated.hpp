#pragma once

#include <zlib.h>

#include <string>

namespace offstage {

// zlib picks the wrapper by the bits of the window. Negative ones ask for none.
constexpr int kZlibBits = MAX_WBITS;
constexpr int kGzipBits = MAX_WBITS + 16;

inline std::string deflated(std::string bytes, int windowBits = kZlibBits) {
  z_stream stream{};
  deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, windowBits, 8, Z_DEFAULT_STRATEGY);
  std::string packed(deflateBound(&stream, bytes.size()), '\0');
  stream.next_in = reinterpret_cast<Bytef*>(bytes.data());
  stream.avail_in = bytes.size();
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = packed.size();
  deflate(&stream, Z_FINISH);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return packed;
}

}  // namespace offstage
