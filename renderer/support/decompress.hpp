#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace offstage::renderer {

struct Compressed {
  enum class Format { ZlibOrGzip, RawDeflate, Brotli, Zstd };

  std::string_view bytes;
  Format format;
  // Also reads the gzip members or the zstd frames that follow the first.
  bool joinsStreams = false;
};

// Hands the result to `take` piece by piece, until that returns false. Whatever follows the end of
// the data is ignored. Returns false if the data is damaged or cut short.
bool decompressInPieces(const Compressed& data, const std::function<bool(std::string_view)>& take);

struct Decompressed {
  enum class Outcome { Whole, TooLarge, Damaged };

  Outcome outcome = Outcome::Whole;
  std::string bytes;  // Empty unless it is whole.
};

Decompressed decompress(const Compressed& data, int64_t maxBytes);

}  // namespace offstage::renderer
