#include "renderer/text/fonts/faces/woff.hpp"

#include <hb.h>

#include <algorithm>
#include <utility>

#include "renderer/support/table_bytes.hpp"

namespace offstage::renderer {
namespace {

constexpr size_t kWoffSizeOffset = 16;

size_t sizeInWoff2Directory(TableBytes file) {
  constexpr uint32_t kTagFollows = 63;
  size_t at = 48;
  const auto takeLength = [&] {
    size_t length = 0;
    for (int i = 0; i < 5; ++i) {
      const uint32_t byte = file.number(at++, 1);
      length = length << 7 | (byte & 0x7F);
      if (byte < 0x80) break;
    }
    return length;
  };
  size_t total = 0;
  for (uint32_t i = 0; i < file.number(12, 2); ++i) {
    const uint32_t flags = file.number(at++, 1);
    const uint32_t known = flags & kTagFollows;
    const uint32_t tag = known == kTagFollows ? file.number(std::exchange(at, at + 4), 4) : 0;
    // Only for these two tables is version 0 a transform.
    const bool outlines = known == 10 || known == 11 || tag == HB_TAG('g', 'l', 'y', 'f') ||
                          tag == HB_TAG('l', 'o', 'c', 'a');
    const size_t length = takeLength();
    total += outlines == (flags >> 6 == 0) ? std::max(length, takeLength()) : length;
  }
  return total;
}

}  // namespace

bool isWoff(std::string_view file) { return file.starts_with("wOFF") || file.starts_with("wOF2"); }

size_t unpackedSizeOfWoff(std::string_view file) {
  const size_t stated = TableBytes(file).number(kWoffSizeOffset, 4);
  return file.starts_with("wOF2") ? std::max(stated, sizeInWoff2Directory(TableBytes(file)))
                                  : stated;
}

std::string withAcceptedSize(std::string_view file) {
  const size_t size = unpackedSizeOfWoff(file);
  if (size == TableBytes(file).number(kWoffSizeOffset, 4)) return {};
  std::string copy(file);
  for (size_t i = 0; i < 4; ++i)
    copy[kWoffSizeOffset + i] = static_cast<char>(size >> (24 - 8 * i));
  return copy;
}

}  // namespace offstage::renderer
