#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

// Numbers as the bytes of a file.
namespace offstage::renderer {

inline std::string bigEndian16(uint16_t value) {
  return {static_cast<char>(value >> 8), static_cast<char>(value)};
}

inline std::string bigEndian32(uint32_t value) {
  return bigEndian16(value >> 16) + bigEndian16(value);
}

inline std::string littleEndian32(uint32_t value) {
  return {static_cast<char>(value), static_cast<char>(value >> 8), static_cast<char>(value >> 16),
          static_cast<char>(value >> 24)};
}

// These two read the first four bytes, or all of them if there are fewer.

inline uint32_t readBigEndian32(std::string_view bytes) {
  uint32_t value = 0;
  for (const char byte : bytes.substr(0, 4)) value = value << 8 | static_cast<uint8_t>(byte);
  return value;
}

inline uint32_t readLittleEndian32(std::string_view bytes) {
  uint32_t value = 0;
  for (size_t i = std::min<size_t>(bytes.size(), 4); i-- > 0;) {
    value = value << 8 | static_cast<uint8_t>(bytes[i]);
  }
  return value;
}

}  // namespace offstage::renderer
