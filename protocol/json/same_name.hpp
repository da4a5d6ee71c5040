#pragma once

#include <cstring>
#include <string_view>

namespace offstage::protocol {

// The same as ==, but quicker for a few bytes, where calling memcmp costs more than comparing.
[[gnu::always_inline]] inline bool sameName(std::string_view a, std::string_view b) {
  const size_t size = a.size();
  if (size != b.size()) return false;
  if (size < 4) {
    return size == 0 || (a[0] == b[0] && a[size / 2] == b[size / 2] && a[size - 1] == b[size - 1]);
  }
  const auto sameFourAt = [&](size_t at) { return std::memcmp(&a[at], &b[at], 4) == 0; };
  if (size <= 8) return sameFourAt(0) && sameFourAt(size - 4);
  return a == b;
}

}  // namespace offstage::protocol
