#pragma once

#include <unistd.h>

#include <array>
#include <cstdint>
#include <cstdlib>
#include <cstring>

#include "protocol/base/assert.hpp"

namespace offstage::server {

// `file` is a process's statm in /proc. It gives 0 once the process has ended.
inline int64_t residentBytesIn(int file) {
  // Counts of pages, of which the second is the resident ones.
  std::array<char, 64> text{};
  if (::pread(file, text.data(), text.size() - 1, 0) <= 0) return 0;
  const char* second = std::strchr(text.data(), ' ');
  OFFSTAGE_ASSERT(second != nullptr);
  return std::strtoll(second, nullptr, 10) * ::getpagesize();
}

}  // namespace offstage::server
