#pragma once

#include <cstdint>
#include <string>

// The numbers of a font table.
namespace offstage {

inline std::string bigEndian(std::initializer_list<int64_t> values, int bytesEach) {
  std::string bytes;
  for (const int64_t value : values) {
    for (int i = bytesEach - 1; i >= 0; --i) bytes += static_cast<char>(value >> (8 * i));
  }
  return bytes;
}

template <typename... Values>
std::string octets(Values... values) {
  return bigEndian({static_cast<int64_t>(values)...}, 1);
}

template <typename... Values>
std::string shorts(Values... values) {
  return bigEndian({static_cast<int64_t>(values)...}, 2);
}

template <typename... Values>
std::string longs(Values... values) {
  return bigEndian({static_cast<int64_t>(values)...}, 4);
}

}  // namespace offstage
