#include "renderer/image/codecs/jpeg/jpeg_markers.hpp"

#include <cstdint>
#include <cstdio>

// This needs <cstdio> first.
#include <jpeglib.h>

namespace offstage::renderer {

size_t findJpegMarker(std::string_view file, size_t at) {
  for (at = file.find('\xff', at); at < file.size() - 1; at = file.find('\xff', at + 1)) {
    const int marker = static_cast<uint8_t>(file[at + 1]);
    if (marker > 1 && marker != 0xff && (marker < JPEG_RST0 || marker >= JPEG_EOI)) return at;
  }
  return file.size();
}

std::optional<std::string_view> unendedJpeg(std::string_view file) {
  if (file.ends_with("\xff\xd9")) return std::nullopt;
  const auto byte = [&](size_t at) { return static_cast<uint8_t>(file[at]); };
  for (size_t at = findJpegMarker(file, 0); at < file.size();) {
    if (byte(at + 1) == JPEG_EOI) return std::nullopt;
    const size_t end =
        at + 4 <= file.size() ? at + 2 + (byte(at + 2) << 8 | byte(at + 3)) : SIZE_MAX;
    if (end > file.size()) return file.substr(0, at);
    at = findJpegMarker(file, end);
  }
  return file;
}

}  // namespace offstage::renderer
